// Each effect's motion, stated a second time.
import { expect } from '@open-wc/testing';
import '../support/browser.js';
import { mount, onBothBackends } from '../support/element.js';
import { gradient } from '../support/pictures.js';
import { coverage, difference, frameOf } from '../support/pixels.js';
import {
  between,
  clamp01,
  PIXELS,
  plus,
  probe,
  project,
  random,
  smooth,
  staggered,
} from '../support/probe.js';

const WEEK_SECONDS = 7 * 24 * 3600;

onBothBackends('formulas', () => {
  const WAVE = { effect: 'wave', 'wave-amplitude': 0.2, 'wave-frequency': 0.5, 'wave-speed': 0.4 };
  const waved = ([x, y, z], seconds) => [
    x,
    y,
    z + 0.2 * Math.sin(2 * Math.PI * (0.5 * (0.8 * x - 0.6 * y) - 0.4 * seconds)),
  ];

  it('wave: a sine along z', async () => {
    const { element, home, expectAt } = await probe(52, 20, WAVE);
    for (let step = 1; step <= 5; step++) {
      await element.advance(0.45);
      await expectAt(waved(home, step * 0.45), `step ${step}`);
    }
  });

  it('wave: as smooth after seven days as in the first minute', async () => {
    const [young, old] = [await probe(52, 20, WAVE), await probe(52, 20, WAVE)];
    await old.element.advance(WEEK_SECONDS);
    let last = await young.seen();
    for (let frame = 0; frame < 8; frame++) {
      for (const { element } of [young, old]) await element.advance(1 / 60);
      expect(difference(await frameOf(young.element), await frameOf(old.element)).mean).to.be.below(0.001);
      expect((await old.seen()).x).not.to.equal(last.x);
      last = await old.seen();
    }
  });

  it('magnet: a critically damped spring, to the push and back', async () => {
    const [radius, back] = [0.25, 1.5];
    const { element, home, dice, expectAt } = await probe(35, 30, {
      'magnet-radius': radius,
      'magnet-return': back,
    });
    const distance = Math.hypot(home[0], home[1]);
    const near = 1 - distance / radius;
    const push = 0.02 * near + smooth(clamp01((near + 0.15 * dice[0] - 0.35) / 0.2)) * (0.42 + 0.5 * near);
    const scatter = [(dice[0] - 0.5) * 0.5, (dice[1] - 0.5) * 0.5, (dice[2] + 0.35) * 0.95];
    const goal = plus(scatter, [home[0], home[1], 0], (0.45 + 0.7 * dice[3]) / distance).map(
      (value) => value * push * radius,
    );
    const left = (rate, seconds) => (1 + rate * seconds) * Math.exp(-rate * seconds);

    element.pointers = [{ x: 0.5, y: 0.5 }];
    await element.advance(0.1);
    await expectAt(plus(home, goal, 1 - left(20, 0.1)), 'on its way');
    await element.advance(1);
    await expectAt(plus(home, goal), 'pushed');
    element.pointers = [];
    await element.advance(0.4);
    await expectAt(plus(home, goal, left(6 / back, 0.4)), 'coming back');
  });

  it('magnet: pulls with a negative strength', async () => {
    const { element, seen } = await probe(40, 32, { 'magnet-radius': 0.3, 'magnet-strength': -1 });
    const before = await seen();
    element.pointers = [{ x: 0.5, y: 0.5 }];
    await element.advance(1);
    expect((await seen()).x).to.be.below(before.x - 15);
  });

  it('assemble: from a hashed place, bottom first', async () => {
    const settings = { effect: 'assemble', 'assemble-spread': 0.3, 'assemble-stagger': 0.5, seed: 3 };
    const { element, home, dice, place, expectAt } = await probe(30, 36, settings);
    const scatter = [(2 * dice[0] - 1) * 0.6, (2 * dice[1] - 1) * 0.6 + 0.3, 2 * dice[2] - 0.6];
    for (const progress of [0, 0.3, 0.4, 0.5, 1]) {
      element.progress = progress;
      const t = staggered(progress, place[1] * 0.8 + dice[3] * 0.2, 0.5);
      await expectAt(between(plus(home, scatter, 0.3), home, smooth(1 - (1 - t) ** 2)), `${progress}`);
    }
  });

  it('gather: from a sloping disc on the floor, behind what is built, the lowest first', async () => {
    const settings = { effect: 'gather', 'gather-radius': 0.1, 'gather-variance': 0.5, easing: 'linear' };
    const { element, home, place, dice, expectAt } = await probe(21, 12, settings);
    const [angle, reach] = [2 * Math.PI * dice[0], 0.1 * Math.sqrt(dice[1])];
    const [order, forward] = [place[1] * 0.85 + dice[3] * 0.15, reach * Math.sin(angle)];
    const start = [reach * Math.cos(angle), (0.2 - 0.1 * order - forward) * 0.2 - 0.5, forward * 0.15 + 0.02];
    for (const progress of [0.15, 0.5, 0.7, 1]) {
      const t = staggered(progress, order, 0.5);
      element.progress = progress;
      await expectAt(plus(between(start, home, t), [0, 0, -0.3], Math.sqrt(t) * (1 - t)), `${progress}`);
    }
  });

  it('dissolve: off on a wind that follows the front, and gone at the end', async () => {
    const { element, home, dice, place, seen, expectAt } = await probe(34, 30, {
      effect: 'dissolve',
      'dissolve-angle': 0,
    });
    const [along, across] = [place[0], home[1]];
    const ragged = 0.5 + 0.3 * Math.sin(across * 13 + along * 5) + 0.2 * Math.sin(across * 31);
    for (const progress of [0.2, 0.45, 0.55]) {
      element.progress = progress;
      const own = staggered(progress, along * 0.8 + ragged * 0.08 + dice[3] * 0.12, 0.6);
      const t = own * (0.3 + 0.7 * own);
      const wind = [0.14, 0.1 + Math.sin(along * 9 + t * 4 + across * 6) * 0.07 * t, 0.26];
      await expectAt(
        plus(
          home,
          plus(
            wind,
            dice.map((value) => value - 0.5),
            0.24,
          ),
          t,
        ),
        `${progress}`,
      );
    }
    element.progress = 1;
    expect((await seen()).area).to.equal(0);
  });

  it('spray: a copy is thrown, falls and shrinks, while the block stays home', async () => {
    const settings = {
      effect: 'spray',
      'spray-rate': 1,
      'spray-life': 1,
      'spray-speed': 0.3,
      'spray-gravity': 0.8,
    };
    const { element, id, home, dice } = await probe(30, 30, settings);
    const [x, y, z] = random(id, 257);
    const velocity = [1.2 * x + home[0] - 0.6, 0.8 * y + 0.5, 0.9 * z + 0.3].map((value) => value * 0.3);
    await element.advance(1 - dice[3]);
    /** The ink of the block's own cell, and that of all else. */
    const inks = async () => {
      const frame = await frameOf(element);
      const whole = coverage(frame).area;
      for (let row = 180; row < 186; row++)
        frame.data.fill(0, (row * PIXELS + 180) * 4, (row * PIXELS + 186) * 4);
      const copy = coverage(frame);
      expect(whole - copy.area).to.be.closeTo(36, 0.5);
      return copy;
    };
    for (const seconds of [0.2, 0.4, 0.6]) {
      await element.advance(0.2);
      const [copy, wanted] = [
        await inks(),
        project(plus(plus(home, velocity, seconds), [0, -0.4, 0], seconds ** 2)),
      ];
      expect(Math.hypot(copy.x - wanted[0], copy.y - wanted[1]), `${seconds}`).to.be.below(0.75);
    }
    await element.advance(0.39);
    expect((await inks()).area).to.be.below(1);
  });

  for (const effect of ['wave', 'spray', 'flow', 'gravity']) {
    it(`${effect}: eases home when it is taken off the list`, async () => {
      const element = await mount({
        src: gradient(24, 16),
        grid: 24,
        width: 144,
        effect: 'none',
        'spray-rate': 0.5,
      });
      const rest = await frameOf(element);
      element.effect = effect;
      // By then falling blocks have landed, so any change in the next instant is a jump.
      await element.advance(3);
      const moving = await frameOf(element);
      element.effect = 'none';
      await element.advance(0.001);
      expect(difference(moving, rest).mean).to.be.above(2);
      expect(difference(await frameOf(element), moving).mean).to.be.below(0.5);
      await element.advance(5);
      expect(difference(await frameOf(element), rest).max).to.equal(0);
    });
  }

  async function expectSameMotion(seconds: number, rates: number[]) {
    const frames = [];
    for (const rate of rates) {
      const element = await mount({
        src: gradient(16, 16),
        grid: 16,
        width: 96,
        effect: 'assemble wave magnet',
        'magnet-radius': '12.5px',
        duration: 1.5 * seconds,
      });
      element.pointers = [{ x: 0.5, y: 0.5 }];
      const start = await frameOf(element);
      await Promise.all(Array.from({ length: seconds * rate }, () => element.advance(1 / rate)));
      frames.push(await frameOf(element));
      expect(difference(frames.at(-1), start).mean).to.be.above(10);
    }
    for (const frame of frames.slice(1)) expect(difference(frame, frames[0]).mean).to.be.below(2);
  }

  it('gives the same quarter of a second in 8 steps, in 36 and in one', () =>
    expectSameMotion(0.25, [32, 144, 4]));

  it('gives the same motion at 30, 60 and 144 steps a second, and after a stall (slow)', () =>
    expectSameMotion(2, [30, 60, 144, 0.5]));
});
