// An <img> and our element under the same random CSS.
// `npm run test:fuzz` sets `fuzz`, for a long run.
import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { html, rendered, screenshot } from '../support/browser.js';
import { onBothBackends } from '../support/element.js';
import { picture } from '../support/pictures.js';
import { difference } from '../support/pixels.js';

const { steps = 300, seed = 1 } = window.fuzz ?? {};
const RUNS = { seed, numRuns: Math.ceil(steps / 30), endOnFailure: true };
const SOURCE = picture(90, 60, (x, y) => [(255 * x) / 90, (255 * y) / 60, 128 + 127 * Math.sin((x + y) / 9)]);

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

const OWN = css({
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
const ROUND = fc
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

/** Where the picture and what follows it lie, and what the visitor sees there. */
async function view(markup: string, round: string, selector: string) {
  const stage = html(
    `<div style="width:260px;${round}">${markup}<b>next</b></div>`,
    'position:absolute;left:40px;top:60px',
  );
  await rendered(1);
  await stage.querySelector('img')?.decode();
  const blocks = document.querySelector('pixel-blocks:not([grid])');
  if (blocks) expect(await blocks.ready).to.be.true;
  const subject = stage.querySelector(selector);
  const pixels = await screenshot(subject);
  const boxes = [subject, stage.querySelector('b'), stage].flatMap((box) => {
    const { left, top, right, bottom } = box.getBoundingClientRect();
    return [left, top, right, bottom];
  });
  stage.remove();
  return { boxes, pixels };
}

function expectAlike(ours, plain, bound = 2) {
  ours.boxes.forEach((edge, at) => expect(edge, `edge ${at}`).to.be.closeTo(plain.boxes[at], 1));
  expect(difference(ours.pixels, plain.pixels).mean).to.be.below(bound);
}

/** For `rest="blocks"`. A transform filters the outline of a canvas, and draws that of an image anew. */
const boundForBlocks = (style: string) => (/scale[X(]|rotate/.test(style) ? 8 : 2);

const image = (style: string, more = '') =>
  `<img src="${SOURCE}" alt="" style="max-width:100%;${style}" ${more}>`;
const element = (style: string, more = '') =>
  `<pixel-blocks src="${SOURCE}" effect="none" style="${style}" ${more}></pixel-blocks>`;

const check = (property) =>
  fc.assert(property, RUNS).catch((error) => {
    throw new Error(`${error.message}\n${error.cause?.message}`);
  });

onBothBackends('under any CSS', (backend) => {
  it('the element is like an <img>', () =>
    check(
      fc.asyncProperty(OWN, ROUND, async (own, round) => {
        const plain = await view(image(own), round, 'img');
        const ours = (more = '') => view(element(own, `backend="${backend}" ${more}`), round, 'pixel-blocks');
        expectAlike(await ours(), plain);
        expectAlike(await ours('rest="blocks"'), plain, boundForBlocks(own + round));
      }),
    )).timeout(RUNS.numRuns * 20_000);
});

onBothBackends('a rounded picture whose padding ends within a pixel', (backend) => {
  for (const rest of ['picture', 'blocks'])
    it(`is cut as an <img> is, with rest="${rest}"`, async () => {
      const own = 'width:70px;height:70px;object-fit:fill;border-radius:9px;padding:3.4px 2.6px';
      const ours = await view(element(own, `backend="${backend}" rest="${rest}"`), '', 'pixel-blocks');
      expectAlike(ours, await view(image(own), '', 'img'), 1);
    });
});

describe('the element follows its ratio as an <img> does', () => {
  for (const [own, round] of [
    ['height:100px', 'display:grid;grid-template-columns:auto 1fr'],
    ['width:40%;height:100px;object-fit:fill', 'display:grid;grid-template-columns:auto 1fr'],
    ['padding:4%', 'display:grid;grid-template-columns:auto 1fr;align-items:start'],
    ['height:40px', 'width:fit-content'],
    ['max-height:40px', 'display:flow-root'],
    ['width:120px;padding:12px', 'display:flex;flex-direction:column'],
  ]) {
    it(`with ${own} in ${round}`, async () =>
      expectAlike(await view(element(own), round, 'pixel-blocks'), await view(image(own), round, 'img')));
  }
});
