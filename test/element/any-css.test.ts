// An <img> and our element under the same random CSS.
import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { html, rendered, screenshot } from '../support/browser.js';
import { onBothBackends } from '../support/element.js';
import { difference } from '../support/pixels.js';
import { boundForBlocks, check, OWN, ROUND, RUNS, SOURCE } from '../support/random-css.js';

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

const image = (style: string, more = '') =>
  `<img src="${SOURCE}" alt="" style="max-width:100%;${style}" ${more}>`;
const element = (style: string, more = '') =>
  `<pixel-blocks src="${SOURCE}" effect="none" style="${style}" ${more}></pixel-blocks>`;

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
