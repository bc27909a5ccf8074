// Random moves at random moments.
import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import '../support/browser.js';
import { mount, onBothBackends } from '../support/element.js';
import { confetti, gradient, solid } from '../support/pictures.js';
import { difference, frameOf } from '../support/pixels.js';
import { withSlides } from '../support/slides.js';

const BOX = { grid: 8, width: 64, height: 64, shadow: 0 };
const SLIDES = [
  gradient(8, 8),
  confetti(8, 4),
  ...['red', 'lime', 'blue', 'white', 'black'].map((color) => solid(8, 8, color)),
];
const OTHERS = [solid(4, 8, 'orange'), confetti(8, 8)];
/** In this time a block moves by a small part of a pixel, even in a hurry. */
const INSTANT = 1e-4;

const move = fc.record({
  kind: fc.constantFrom('next', 'previous', 'goTo', 'src'),
  index: fc.nat(SLIDES.length - 1),
  /** Without it, the next move comes before this one has loaded. */
  seconds: fc.option(
    fc.integer({ min: 0, max: 120 }).map((hundredths) => hundredths / 100),
    { freq: 4 },
  ),
});

const CASES = ['morph', 'flip', 'dissolve'].flatMap((transition, at) => [
  { transition, title: 'one run', seed: 1 + at, numRuns: 1 },
  { transition, title: 'four runs (slow)', seed: 14, numRuns: 4 },
]);

onBothBackends('slides at random', () => {
  for (const { transition, title, seed, numRuns } of CASES) {
    it(`never jump by ${transition}, resolve every promise, and end on the last one asked for: ${title}`, async () => {
      const property = fc.asyncProperty(fc.array(move, { minLength: 6, maxLength: 10 }), async (moves) => {
        const element = withSlides(SLIDES, { ...BOX, transition });
        const promises = [];
        let [index, src, last] = [0, null, await frameOf(element)];
        const expectNoJump = async () => {
          await element.advance(INSTANT);
          expect(difference(await frameOf(element), last).mean).to.be.below(0.6);
        };
        for (const { kind, index: asked, seconds } of moves) {
          // With a `src`, the children are no slides. Without it again, they start from the first.
          if (src && kind !== 'src') index = 0;
          element.src = src = kind === 'src' ? OTHERS[asked % 2] : null;
          index =
            ({ next: index + 1, previous: index + SLIDES.length - 1, goTo: asked }[kind] ?? 0) %
            SLIDES.length;
          promises.push(kind === 'src' ? element.ready : element[kind](asked));
          if (seconds === null) continue;
          await expectNoJump();
          // A flight that is cut short changes its blocks within the first eighth of a second.
          for (const length of [seconds / 10, seconds * 0.9]) {
            await element.advance(length);
            last = await frameOf(element);
            await expectNoJump();
          }
        }
        await element.advance(1);
        await Promise.all(promises);
        const wanted = await mount({ ...BOX, src: src ?? SLIDES[index], effect: 'none' });
        expect(difference(await frameOf(element), await frameOf(wanted)).max).to.equal(0);
        expect(element.currentIndex).to.equal(index);
        element.remove();
        wanted.remove();
      });
      await fc.assert(property, { seed, numRuns, endOnFailure: true });
    });
  }
});
