// Random CSS for a picture and for the box round it. `npm run test:fuzz` sets `fuzz`, for a long run.
import fc from 'fast-check';
import { picture } from './pictures.js';

const { steps = 300, seed = 1 } = window.fuzz ?? {};
export const RUNS = { seed, numRuns: Math.ceil(steps / 30), endOnFailure: true };
export const SOURCE = picture(90, 60, (x, y) => [
  (255 * x) / 90,
  (255 * y) / 60,
  128 + 127 * Math.sin((x + y) / 9),
]);

const one = (...values: string[]) => fc.constantFrom(...values);
const maybe = (values) => fc.oneof(fc.constant(''), values);
const pixels = (min: number, max: number) =>
  fc.integer({ min: min * 10, max: max * 10 }).map((n) => `${n / 10}px`);
const percent = (min: number, max: number) => fc.integer({ min, max }).map((n) => `${n}%`);
const pair = (values) => fc.tuple(values, values).map((both) => both.join(' '));
const css = (properties) =>
  fc.record(properties).map((all) =>
    Object.entries(all)
      .flatMap(([name, value]) => (value ? `${name}:${value}` : []))
      .join(';'),
  );

export const OWN = css({
  width: maybe(fc.oneof(pixels(70, 150), percent(30, 60))),
  height: maybe(pixels(70, 130)),
  'box-sizing': maybe(one('border-box')),
  'object-fit': one('fill', 'contain', 'cover', 'none', 'scale-down'),
  'object-position': maybe(
    fc.oneof(pair(percent(-20, 120)), pair(pixels(-15, 15)), one('right 8px bottom 10%')),
  ),
  'border-radius': maybe(fc.oneof(percent(5, 50), pair(pixels(0, 40)), one('999px', '30px 5px / 10% 40%'))),
  padding: maybe(fc.oneof(pair(pixels(0, 12)), percent(1, 4))),
  border: maybe(one('1px solid', '5px solid #0a6')),
  margin: maybe(one('auto', '7px 3px')),
  float: maybe(one('left', 'right')),
  display: maybe(one('block')),
  transform: maybe(one('rotate(12deg)', 'scale(0.8)', 'scaleX(-1)', 'translate(9px, 5px)')),
});
export const ROUND = fc
  .tuple(
    one(
      'display:flow-root',
      'display:flow-root;text-align:center',
      'display:flex;align-items:center',
      'display:flex;flex-direction:column;align-items:end',
      'display:grid;grid-template-columns:auto 1fr;align-items:start',
    ),
    css({ direction: maybe(one('rtl')), transform: maybe(one('scale(0.9)', 'rotate(-4deg)')) }),
  )
  .map((parts) => parts.join(';'));

/** For `rest="blocks"`. A transform filters the outline of a canvas, and draws that of an image anew. */
export const boundForBlocks = (style: string) => (/scale[X(]|rotate/.test(style) ? 8 : 2);

export const check = (property) =>
  fc.assert(property, RUNS).catch((error) => {
    throw new Error(`${error.message}\n${error.cause?.message}`);
  });
