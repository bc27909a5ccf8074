// No frame is blank, doubled or shifted when blocks take over from the page's picture, or hand back to it.
import { expect } from '@open-wc/testing';
import {
  colorSeen,
  html,
  moveMouse,
  parkMouseAndSettle,
  pointOf,
  RED,
  rendered,
  screenshot,
  until,
} from '../support/browser.js';
import { onBothBackends, showsBlocks, showsPicture } from '../support/element.js';
import { picture, solid } from '../support/pictures.js';
import { colorAt, difference } from '../support/pixels.js';
import { served } from '../support/served.js';

/** It is half clear, so that it would be darker if it showed twice. Its stripes would show a shift by one pixel. */
const STRIPES = picture(96, 64, (x, y) => [x % 8 < 4 ? 200 : 0, y % 8 < 4 ? 200 : 0, 90, 128]);
const PLACE = 'position:absolute;left:20.3px;top:20.6px;padding:10px;line-height:0';
const FORMS = {
  src: (more) => `<pixel-blocks src="${STRIPES}" ${more}></pixel-blocks>`,
  child: (more) => `<pixel-blocks ${more}><img src="${STRIPES}" alt=""></pixel-blocks>`,
  link: (more) =>
    `<pixel-blocks ${more}><a href="#"><picture><img src="${STRIPES}" alt=""></picture></a></pixel-blocks>`,
};

/** Notes what shows in each frame, after all its animation callbacks have run. */
function watchFrames(read) {
  const seen = [];
  const probe = html('', 'position:absolute;height:1px');
  const observer = new ResizeObserver(() => {
    seen.push(read());
    requestAnimationFrame(() => (probe.style.width = `${1 + (seen.length % 2)}px`));
  });
  observer.observe(probe);
  return () => (observer.disconnect(), seen.filter((each, at) => each !== seen[at - 1]));
}

onBothBackends('taking over and handing back', (backend) => {
  for (const [form, tag] of Object.entries(FORMS)) {
    it(`changes no pixel of a picture (${form})`, async () => {
      const holder = html(tag(`backend="${backend}" paused magnet-radius="0.02" magnet-return="0.1"`), PLACE);
      const element = holder.firstChild;
      await element.ready;
      const plain = await screenshot(holder);
      for (let round = 0; round < 2; round++) {
        element.pointers = [{ x: -1, y: -1 }];
        await element.advance(1 / 60);
        expect(showsBlocks(element)).to.be.true;
        expect(difference(await screenshot(holder), plain).max).to.be.at.most(2);
        element.pointers = [];
        await element.advance(1);
        expect(showsBlocks(element)).to.be.false;
        expect(difference(await screenshot(holder), plain).max).to.equal(0);
        // After a short idle the canvas is freed, so the second round starts with a new one.
        if (!round && form === 'src') await until(() => !element.stats.gpuBytes);
      }
    });
  }

  it('shows exactly one of the two in every frame, under a real mouse', async () => {
    const element = html(FORMS.child(`backend="${backend}" magnet-return="0.1"`), PLACE).firstChild;
    await element.ready;
    const stop = watchFrames(
      () => `${showsPicture(element) ? 'picture' : ''}${showsBlocks(element) ? 'blocks' : ''}`,
    );
    await rendered();
    await moveMouse(...pointOf(element));
    await until(() => showsBlocks(element));
    await parkMouseAndSettle(element);
    await rendered();
    expect(stop()).to.eql(['picture', 'blocks', 'picture']);
  });

  for (const [kind, body] of [
    [
      'CSS',
      '<style>rect{opacity:0;animation:in .3s forwards}@keyframes in{to{opacity:1}}</style><rect width="8" height="8" fill="red"/>',
    ],
    [
      '<animate>',
      '<rect width="8" height="8" fill="red" opacity="0"><animate attributeName="opacity" to="1" dur="0.3s" fill="freeze"/></rect>',
    ],
  ]) {
    it(`keeps an SVG that has faded in by ${kind}`, async () => {
      const src = served(
        `<svg xmlns="http://www.w3.org/2000/svg" width="96" height="96" viewBox="0 0 8 8">${body}</svg>`,
        { type: 'image/svg+xml', headers: { 'cache-control': 'max-age=60' } },
      );
      const element = html(
        `<pixel-blocks src="${src}" backend="${backend}" effect="dissolve" trigger="manual"></pixel-blocks>`,
      ).firstChild;
      const hasBlocks = await element.ready;
      await until(async () => `${await colorSeen(element)}` === `${RED}`);
      element.progress = 0.001;
      await element.advance(0);
      expect([showsBlocks(element), await colorSeen(element)]).to.eql([hasBlocks, RED]);
    });
  }

  for (const [form, change] of [
    ['src', (element, src) => (element.src = src)],
    ['child', (element, src) => (element.firstChild.src = src)],
  ]) {
    it(`never shows a new picture before its transition (${form})`, async () => {
      const element = html(
        FORMS[form](`backend="${backend}" paused effect="none" transition="flip"`),
        PLACE,
      ).firstChild;
      await element.ready;
      const before = await screenshot(element);
      const stop = watchFrames(() => showsPicture(element));
      change(element, solid(96, 64, 'blue'));
      await element.ready;
      expect(difference(await screenshot(element), before).max).to.be.at.most(2);
      expect(stop()).to.eql([false]);
      await element.advance(2);
      expect([showsBlocks(element), colorAt(await screenshot(element), 9, 9)]).to.eql([
        false,
        [0, 0, 255, 255],
      ]);
    });
  }
});
