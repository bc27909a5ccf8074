// Starts, interrupts and cancels calls at random, while the page scrolls, resizes and loses elements.
// `npm run test:fuzz` sets `fuzz`, for a long run.
import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { disintegrate, materialize, transfer } from '../../dist/esm/dom.js';
import { command, html, rendered, until } from '../support/browser.js';
import { solid } from '../support/pictures.js';
import { deviceGone, held } from '../support/spy.js';
import { bePatientInThisSuite, BOX, covers, isHidden } from './support.js';

const { steps = 1000, seed = 1 } = window.fuzz ?? {};
const [COUNT, STEPS_A_RUN] = [4, 16];
const PICTURE = `<img tabindex="0" src="${solid(8, 8, 'blue')}" style="display:block;width:60px;height:40px">`;
const MARKUP = `${PICTURE}<div style="width:70px;background:gold"><button>One</button></div>`.repeat(
  COUNT / 2,
);

const index = fc.nat(COUNT - 1);
const options = fc.record({
  backend: fc.constantFrom('webgl2', 'webgpu'),
  paused: fc.boolean(),
  duration: fc.constantFrom(0.05, 1000),
  motion: fc.constantFrom('always', 'always', 'always', 'never'),
  shadow: fc.constant(0),
});
const step = (name, ...parts) => fc.tuple(fc.constant(name), ...parts);
const anyStep = fc.oneof(
  step('disintegrate', index, options, fc.boolean()),
  step('materialize', index, options),
  step('transfer', index, options, index, fc.record({ keep: fc.boolean(), absorb: fc.boolean() })),
  step('change', index, options, index, fc.constantFrom('returns', 'waits', 'throws')),
  step('use', fc.nat(), fc.constantFrom('cancel', 'play', 'pause', 0, 0.5, 1)),
  step('scroll', fc.constantFrom(0, 30, 2000)),
  step('resize', fc.constantFrom(300, 400)),
  step('remove', index),
  { weight: 3, arbitrary: step('wait', fc.constantFrom(1, 4, 'blocks')) },
);

async function check(list) {
  const stage = html(`<div>${MARKUP}<p>The end</p></div>`, 'height:3000px');
  const elements = [...stage.firstChild.children].slice(0, COUNT);
  await Promise.all([...stage.querySelectorAll('img')].map((image) => image.decode()));
  scrollTo(0, 0);
  elements[0].focus();
  const calls = [];
  /** What the last call on each element asked for. An element has no entry if two calls race for it. */
  const asked = new Map();
  const isTarget = new Set();
  let hasRemovedFocus = false;

  const note = (handle, wishes = [], call = {}) => {
    Object.assign(call, {
      handle,
      settled: handle.then(
        (value) => ({ value }),
        (error) => ({ error }),
      ),
    });
    call.settled.then(() => (call.isSettled = true));
    calls.push(call);
    for (const [element, wish] of wishes) asked.set(element, { wish, call });
  };
  const actions = {
    disintegrate(at, options, remove) {
      const handle = disintegrate(elements[at], { ...options, remove });
      note(handle, [[elements[at], 'gone']]);
    },
    materialize: (at, options) => note(materialize(elements[at], options), [[elements[at], 'visible']]),
    transfer(at, options, other, { keep, absorb }) {
      const [from, to] = [elements[at], elements[other]];
      const wishes = [!keep && [from, from === to ? undefined : 'gone'], !absorb && [to, 'visible']];
      note(transfer(from, to, { ...options, keep, absorb }), wishes.filter(Boolean));
    },
    change(at, options, other, manner) {
      const [from, to] = [elements[at], elements[other]];
      const call = { runs: 0, error: manner === 'throws' ? new Error('Thrown') : undefined };
      const change = () => {
        call.runs++;
        if (call.error) throw call.error;
        return manner === 'waits' ? rendered(2).then(() => to) : to;
      };
      // When the function returns is not known, so neither is the order of this call and others on its target.
      isTarget.add(to);
      note(transfer(from, change, options), [[from, call.error || from === to ? undefined : 'gone']], call);
    },
    use(at, use) {
      const { handle } = calls[at % calls.length] ?? {};
      if (!handle) return;
      if (typeof use === 'number') handle.progress = use;
      else handle[use]();
      if (use === 'cancel')
        for (const call of calls) call.isCancelled ||= call.handle === handle && !call.isSettled;
    },
    scroll: (top) => scrollTo(0, top),
    resize: (width) => command('viewport', { width, height: 240, deviceScaleFactor: 1 }),
    remove(at) {
      hasRemovedFocus ||= elements[at].contains(document.activeElement);
      elements[at].remove();
    },
    async wait(frames) {
      if (frames !== 'blocks') return rendered(frames);
      for (
        let frame = 0;
        frame < 30 && !covers().length && calls.some(({ isSettled }) => !isSettled);
        frame++
      )
        await rendered(1);
      await rendered(4);
    },
  };
  for (const [name, ...parts] of list) await actions[name](...parts);
  for (const { handle } of calls) Object.assign(handle, { progress: 1 }).play();

  for (const { settled, error } of calls) expect((await settled).error).to.equal(error);
  for (const call of calls) if ('runs' in call) expect(call.runs).to.equal(1);
  const stateOf = (element) => (element.checkVisibility({ checkVisibilityCSS: true }) ? 'visible' : 'gone');
  for (const element of elements) {
    const { wish, call } = asked.get(element) ?? { wish: 'visible', call: {} };
    expect([element.getAnimations().length, isHidden(element)]).to.eql([0, false]);
    if (wish && !call.isCancelled && !isTarget.has(element) && element.isConnected)
      expect(stateOf(element)).to.equal(wish);
  }
  await rendered(2);
  if (!hasRemovedFocus) expect(document.activeElement.localName).not.to.equal('body');
  expect(covers()).to.eql([]);
  stage.remove();
}

describe('calls at random', () => {
  bePatientInThisSuite();
  after(() => command('viewport', { width: 800, height: 600, deviceScaleFactor: 1 }));

  it('all settle, end as was asked, keep the focus and leave nothing behind', async function () {
    this.timeout(60_000 + steps * 200);
    await command('viewport', { width: 400, height: 240, deviceScaleFactor: 1 });
    // The capture library adds its listeners once.
    await disintegrate(html(BOX).firstChild, { duration: 0.01 });
    await deviceGone();
    await rendered();
    const count = () => [document.querySelectorAll('*').length, held().sort()];
    const before = count();
    const lists = fc.array(anyStep, { minLength: STEPS_A_RUN, maxLength: STEPS_A_RUN });
    const property = fc.asyncProperty(lists, async (list) => {
      await check(list);
      await deviceGone();
      // A frame that was asked for, and a fence that is being polled, each end at their next callback.
      await until(() => !held().some((kind) => kind === 'animation frame' || kind === 'WebGLSync'));
      expect(count()).to.eql(before);
    });
    await fc.assert(property, {
      seed,
      numRuns: Math.ceil(steps / 5 / STEPS_A_RUN),
      endOnFailure: true,
      includeErrorInReport: true,
    });
  });
});
