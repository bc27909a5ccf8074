import { expect, nextFrame } from '@open-wc/testing';
import { OffsetWorkers } from '../../src/workers/index.js';

const workerAt = (name) => new Worker(new URL(name, import.meta.url), { type: 'module' });
const rejectionOf = (promise) =>
  promise.then(
    () => expect.fail('it resolved'),
    (error) => error,
  );

/** What the fixture worker writes: each cell's column and row, and the time. */
const frameAt = (columns, rows, seconds) =>
  Array.from({ length: columns * rows }, (_, cell) => [
    cell % columns,
    Math.floor(cell / columns),
    seconds,
  ]).flat();

describe('OffsetWorkers', () => {
  let target, workers, frames, started;

  function start({ columns = 5, rows = 7, module = './fixture-worker.ts', ...options } = {}) {
    frames = [];
    started = [];
    target = Object.assign(document.body.appendChild(document.createElement('div')), {
      textContent: 'target',
      paused: false,
      stats: { columns, rows },
      setOffsets: (offsets) => frames.push(offsets && [...offsets]),
    });
    const createWorker = () => started[started.push(workerAt(module)) - 1];
    workers = new OffsetWorkers(target, { createWorker, count: 3, ...options });
  }

  async function animationFrames(count) {
    for (let frame = 0; frame < count; frame++) await nextFrame();
  }

  async function untilShown(count) {
    while (frames.length < count) await nextFrame();
  }

  afterEach(() => {
    workers.stop();
    target.remove();
  });

  for (const count of [1, 3, 9]) {
    it(`joins 7 rows from ${count} workers, one frame behind`, async () => {
      start({ count });
      for (const seconds of [1, 2, 3, 4, 5]) await workers.step(seconds);
      expect(frames).to.eql([1, 2, 3, 4].map((seconds) => frameAt(5, 7, seconds)));
    });
  }

  it('computes the next frame, a band in each worker, before it is asked for', async () => {
    start();
    const bands = started.map(
      (worker) =>
        new Promise((resolve) => (worker.onmessage = ({ data }) => data?.seconds === 2 && resolve(data))),
    );
    await workers.step(1);
    await workers.step(2);
    expect((await Promise.all(bands)).map(({ firstRow, endRow }) => [firstRow, endRow])).to.eql([
      [0, 2],
      [2, 4],
      [4, 7],
    ]);
    expect(frames).to.eql([frameAt(5, 7, 1)]);
  });

  it('keeps the order of steps that overlap', async () => {
    start();
    await Promise.all([1, 2, 3, 4].map((seconds) => workers.step(seconds)));
    expect(frames).to.eql([1, 2, 3].map((seconds) => frameAt(5, 7, seconds)));
  });

  it('sends data with each frame, and zeroes the arrays that it uses again', async () => {
    start();
    for (const seconds of [1, 2, 3]) await workers.step(seconds);
    workers.data = { idle: true };
    for (const seconds of [4, 5]) await workers.step(seconds);
    expect(frames.at(-1)).to.eql(Array(105).fill(0));
  });

  it('waits for a grid, and drops a frame made for an earlier one', async () => {
    start({ columns: 0, rows: 0 });
    await workers.step(0);
    target.stats = { columns: 5, rows: 7 };
    for (const seconds of [1, 2]) await workers.step(seconds);
    target.stats = { columns: 7, rows: 5 };
    for (const seconds of [3, 4, 5]) await workers.step(seconds);
    expect(frames).to.eql([frameAt(5, 7, 1), frameAt(7, 5, 3), frameAt(7, 5, 4)]);
  });

  it('runs on animation frames until stopped, then clears the offsets', async () => {
    start();
    const running = workers.run();
    await untilShown(3);
    workers.stop();
    await running;
    await workers.step(9);
    expect(frames[2][2]).to.be.above(frames[1][2]);
    expect(frames.indexOf(null)).to.equal(frames.length - 1);
  });

  for (const [state, set] of [
    ['paused', (on) => (target.paused = on)],
    ['out of view', (on) => (target.hidden = on)],
  ]) {
    it(`rests while the element is ${state}`, async () => {
      start();
      set(true);
      workers.run();
      await Promise.all(started.map((worker) => new Promise((resolve) => (worker.onmessage = resolve))));
      await animationFrames(10);
      expect(frames).to.be.empty;
      set(false);
      await untilShown(1);
      expect(frames[0]).to.have.length(105);
    });
  }

  it('releases a waiting step when stopped', async () => {
    start();
    workers.step(1);
    const waiting = workers.step(2);
    workers.stop();
    await waiting;
    expect(frames).to.eql([null]);
  });

  it('rejects with the error that the computation threw, and clears the offsets', async () => {
    start({ data: { failFrom: 2 } });
    const error = await rejectionOf(Promise.all([1, 2, 3].map((seconds) => workers.step(seconds))));
    expect(error).to.be.instanceOf(SyntaxError).and.have.property('message', 'no such motion');
    expect(frames.at(-1)).to.be.null;
    expect(await rejectionOf(workers.step(4))).to.equal(error);
  });

  for (const [cause, options, message] of [
    ['a rejected computation', { data: { reject: true } }, 'out of ideas'],
    ['a module that throws', { module: './broken-worker.ts' }, 'broken at the top'],
    ['a missing module', { module: './missing-worker.js' }, 'did not load'],
    ['data that cannot be copied', { data: { callback() {} } }, 'could not be cloned'],
  ]) {
    it(`names ${cause}`, async () => {
      start(options);
      expect((await rejectionOf(workers.run())).message).to.include(message);
    });
  }

  it('refuses a bad count or element', () => {
    start();
    const createWorker = () => expect.fail('a worker was started');
    for (const count of [0, 1.5, NaN, 65]) {
      expect(() => new OffsetWorkers(target, { createWorker, count })).to.throw(RangeError, 'from 1 to 64');
    }
    for (const element of [null, document.body]) {
      expect(() => new OffsetWorkers(element, { createWorker })).to.throw(TypeError, '<pixel-blocks>');
    }
  });
});
