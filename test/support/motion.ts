// Checks that an element's blocks move in each of the ways that its markup asks for.
import { expect } from '@open-wc/testing';
import { coverage, difference, frameOf } from './pixels.js';

const TIMED = /assemble|gather|collapse|dissolve|shatter|morph|flip/;
const BY_THE_CLOCK = /wave|flow|spray|gravity/;
const LEAST_PIXELS = 100;

/** The element is paused, so that only the test moves it. */
export async function expectBlocksToMove(element) {
  element.pause();
  expect(await element.ready).to.be.true;
  const frameAfter = (seconds: number) => element.advance(seconds).then(() => frameOf(element));
  let latest = await frameAfter(0);
  let mostArea = coverage(latest).area;

  /** Each step is tried in turn, as an effect may still be holding at the first. */
  async function expectChange(cause: string, seconds: number, ...steps: (() => unknown)[]) {
    const before = latest;
    for (const step of steps) {
      await step();
      latest = await frameAfter(seconds);
      mostArea = Math.max(mostArea, coverage(latest).area);
      if (difference(before, latest).changed.length > LEAST_PIXELS) return;
    }
    expect.fail(`${cause} moved nothing.`);
  }

  const { effect, transition } = element;
  if (TIMED.test(effect))
    await expectChange('The timeline', 0, ...[0.3, 0.45, 0.8].map((at) => () => (element.progress = at)));
  if (BY_THE_CLOCK.test(effect))
    await expectChange('The clock', 0, ...[0.3, 1].map((seconds) => () => element.advance(seconds)));
  if (effect.includes('ripple')) await expectChange('A pulse', 0.2, () => element.pulse(0.5, 0.5));
  if (effect.includes('magnet'))
    await expectChange('A pointer', 0.1, () => (element.pointers = [{ x: 0.5, y: 0.5 }]));
  if (transition !== 'none' && element.childElementCount > 1)
    await expectChange('The next slide', 0.5, () => element.next());
  expect(mostArea).to.be.above(LEAST_PIXELS);
}
