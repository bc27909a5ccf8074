import { expect } from '@open-wc/testing';
import { Governor } from '../../src/core/governor.js';
import { until } from '../support/browser.js';
import { mount, onBothBackends, record } from '../support/element.js';
import { gradient } from '../support/pictures.js';

const HZ_60 = 1000 / 60;

/** A display that shows a frame at its first refresh after the work is done. Returns each new quality. */
function run(governor, seconds, fullCostMs, refreshMs = HZ_60, noise = () => 0) {
  const changes = [];
  for (let now = 0; now < seconds * 1000;) {
    const { quality, draws } = governor;
    const cost =
      draws * fullCostMs * (quality.resolution * quality.grid) ** 2 * (quality.hasSoftShadows ? 1 : 0.9) +
      noise(now);
    const ms = Math.max(Math.ceil(cost / refreshMs), 1) * refreshMs;
    now += ms;
    governor.record(ms);
    if (governor.quality !== quality) changes.push({ ...governor.quality, seconds: now / 1000 });
  }
  return changes;
}

describe('the governor', () => {
  it('leaves a device alone that keeps up, stalls and all', () => {
    let frames = 0;
    expect(run(new Governor(), 120, 12, HZ_60, () => (++frames % 50 ? 0 : 300))).to.be.empty;
    expect(run(new Governor(), 60, 12, 1000 / 144)).to.be.empty;
  });

  it('hardens shadows first, then lowers the resolution, then the grid', () => {
    const [first, ...more] = run(new Governor(), 10, 18);
    expect(first).to.include({ hasSoftShadows: false, resolution: 1 });
    expect(more).to.be.empty;
    expect(run(new Governor(), 10, 25).at(-1)).to.include({ resolution: 0.7, grid: 1 });
    const last = run(new Governor(), 10, 200).at(-1);
    expect(last.resolution).to.equal(0.5);
    expect(200 * (last.resolution * last.grid) ** 2).to.be.within(HZ_60 / 3, HZ_60);
    expect(last.seconds).to.be.below(4);
  });

  it('never oscillates, whatever the load', () => {
    for (let cost = 17; cost < 900; cost *= 1.13) {
      const work = run(new Governor(), 900, cost).map(({ resolution, grid }) => resolution * grid);
      const raised = work.findIndex((share, at) => share > work[at - 1]);
      expect(
        raised < 0 || work.slice(raised).every((share, at, all) => !at || share > all[at - 1]),
        `${cost} ms`,
      ).to.be.true;
    }
  });

  it('recovers when the load goes', () => {
    const governor = new Governor();
    run(governor, 30, 200);
    run(governor, 120, 3);
    expect(governor.quality).to.eql({ hasSoftShadows: true, resolution: 1, grid: 1 });
  });

  it('does not take a 30 Hz cap, or a busy page, for overload', () => {
    const governor = new Governor();
    expect([...run(governor, 20, 5), ...run(governor, 60, 5, 2 * HZ_60), ...run(governor, 20, 5)]).to.be
      .empty;
    expect(run(new Governor(), 60, 2, HZ_60, () => 45)).to.be.empty;
  });

  it('still sees overload under a cap', () => {
    expect(run(new Governor(), 20, 60, 2 * HZ_60).map(({ resolution }) => resolution)).to.eql([1, 0.7]);
  });
});

onBothBackends('quality', () => {
  /** Frames come as usual, but their clock says that each drawn one took 100 ms. */
  async function onSlowDevice(quality, act, effect = 'wave') {
    const original = requestAnimationFrame;
    const element = await mount({
      src: gradient(8, 8),
      grid: 80,
      width: 64,
      effect,
      quality,
      trigger: 'manual',
    });
    const events = record(element, 'qualitychange');
    let [now, frames] = [0, 0];
    window.requestAnimationFrame = (callback) =>
      original(() => {
        if (callback.length) now += element.stats.frames > frames ? 100 : HZ_60;
        if (callback.length) frames = element.stats.frames;
        callback(now);
      });
    try {
      element.paused = false;
      await act(element, events);
    } finally {
      window.requestAnimationFrame = original;
    }
  }

  it('reports a lower resolution, then a smaller grid, of no fewer than 4,096 cells', () =>
    onSlowDevice('auto', async (element, events) => {
      while (element.stats.columns === 80 || events.at(-1).detail.columns === 80)
        await new Promise((resolve) => element.addEventListener('qualitychange', resolve, { once: true }));
      expect(events[0].detail).to.eql({ resolution: 0.5, columns: 80, rows: 80 });
      expect(events.at(-1).detail.columns).to.equal(element.stats.columns).and.to.equal(64);
      element.quality = 'full';
      await element.ready;
      expect(element.stats.columns).to.equal(80);
    }));

  for (const [cause, effect, change] of [
    ['a tween', 'dissolve', (element, turn) => (element.progress = 0.3 + (turn % 2) / 10)],
    [
      'setOffsets',
      'none',
      (element, turn) => element.setOffsets(new Float32Array(80 * 80 * 3).fill((turn % 2) / 99)),
    ],
  ]) {
    it(`sees the frames that ${cause} asks for, and draws the last one sharp`, () =>
      onSlowDevice(
        'auto',
        async (element, events) => {
          const canvasWidth = () => element.shadowRoot.querySelector('canvas').width;
          const sharp = canvasWidth();
          let turn = 0;
          await until(() => (change(element, turn++), canvasWidth() < sharp));
          expect(events[0].detail.resolution).to.be.below(1);
          await until(() => canvasWidth() === sharp);
        },
        effect,
      ));
  }

  it('changes nothing when full', () =>
    onSlowDevice('full', async (element, events) => {
      await until(() => element.stats.frames > 40);
      expect(events).to.be.empty;
    }));
});
