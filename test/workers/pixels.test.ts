import { expect } from '@open-wc/testing';
import { OffsetWorkers } from '../../dist/esm/workers.js';
import { mount, onBothBackends } from '../support/element.js';
import { confetti, confettiAt } from '../support/pictures.js';
import { colorAt, difference, frameOf } from '../support/pixels.js';

const [CELLS, CELL_PIXELS, ROW] = [8, 16, 5];

onBothBackends('OffsetWorkers on an element', () => {
  it('moves the row that a worker moves and no other, until stopped', async () => {
    const side = CELLS * CELL_PIXELS;
    const element = await mount({ src: confetti(CELLS, CELLS), grid: CELLS, effect: 'none', width: side });
    const atRest = await frameOf(element);
    const workers = new OffsetWorkers(element, {
      createWorker: () => new Worker(new URL('./fixture-worker.ts', import.meta.url), { type: 'module' }),
      count: 3,
      data: { row: ROW, shift: 2 / CELLS },
    });
    try {
      for (const seconds of [0, 1]) await workers.step(seconds);
      await element.advance(0);
      const moved = await frameOf(element);
      for (let row = 0; row < CELLS; row++) {
        const expected = [...confettiAt(row === ROW ? 2 : 4, row), 255];
        colorAt(moved, 4.5 * CELL_PIXELS, (row + 0.5) * CELL_PIXELS).forEach((channel, at) =>
          expect(channel, `row ${row}`).to.be.closeTo(expected[at], 2),
        );
      }
      expect(colorAt(moved, CELL_PIXELS, (ROW + 0.5) * CELL_PIXELS)[3]).to.equal(0);
    } finally {
      workers.stop();
    }
    await element.advance(0);
    expect(difference(await frameOf(element), atRest).max).to.equal(0);
  });
});
