// Whatever hides, moves or enlarges the image does the same to its blocks.
import { expect } from '@open-wc/testing';
import {
  afterThisTest,
  click,
  colorSeen,
  itInChromium,
  LIME,
  moveMouse,
  once,
  pointOf,
  RED,
  rendered,
  screenshot,
  until,
  WHITE,
} from '../support/browser.js';
import { showsBlocks } from '../support/element.js';
import { colorAt, coverage } from '../support/pixels.js';
import { override } from '../support/spy.js';
import { BLOCKS, lime, page, red, STILL } from './support.js';

const VOXELS = `${STILL} data-pixel-blocks-look="voxel" data-pixel-blocks-grid="8"`;
/** With these rules the element can be neither in the paragraph nor beside it. */
const KEEPS_OUT = '<style>img:only-child,p:only-child{margin-left:20px}</style>';

/** Where the screen is red. */
async function redIn(holder: Element) {
  const seen = await screenshot(holder);
  const { data } = seen;
  for (let at = 0; at < data.length; at += 4) data[at + 3] = data[at] > data[at + 1] + 60 ? 255 : 0;
  return coverage(seen);
}

for (const [where, rules] of [
  ['beside the image', ''],
  ['outside its ancestors', KEEPS_OUT],
]) {
  describe(`voxels that are placed ${where}`, () => {
    async function voxels() {
      const { holder, image, element } = await page(
        `${rules}<details open><summary>More</summary><div><p><img src="${red}" alt="" ${VOXELS}></p></div></details>`,
        'width:200px;height:150px',
      );
      const [parent, before] = [image.parentElement, await redIn(holder)];
      expect([showsBlocks(element), parent.contains(element)]).to.eql([true, !rules]);
      expect(before.area).to.be.above(400);
      return { holder, parent, before };
    }

    it('hide and come back with an ancestor', async () => {
      const { holder, parent, before } = await voxels();
      for (const style of ['visibility:hidden', 'opacity:0', 'display:none', 'clip-path:inset(50%)']) {
        parent.style.cssText = style;
        expect((await redIn(holder)).area, style).to.equal(0);
        parent.style.cssText = '';
        await until(async () => (await redIn(holder)).area === before.area);
      }
    });

    it("have the image's mask, also where that is known only by its prefix", async () => {
      override(
        CSSStyleDeclaration.prototype,
        'getPropertyValue',
        (original) =>
          function (name) {
            return name.startsWith('mask-') ? '' : original.call(this, name);
          },
      );
      const { holder, parent, before } = await voxels();
      parent.firstChild.style.cssText = '-webkit-mask:linear-gradient(red,red) 0 0/50% 100% no-repeat';
      await until(async () => Math.abs((await redIn(holder)).area / before.area - 0.5) < 0.15);
    });

    it('hide in a <details> that closes', async () => {
      const { holder, before } = await voxels();
      holder.lastChild.open = false;
      expect((await redIn(holder)).area).to.equal(0);
      holder.lastChild.open = true;
      await until(async () => (await redIn(holder)).area === before.area);
    });

    it('are transformed with an ancestor', async () => {
      const { holder, parent, before } = await voxels();
      parent.style.cssText = 'transform:translate(30px,20px) scaleY(2)';
      const after = await redIn(holder);
      expect(after.x - before.x).to.be.closeTo(30, 1);
      expect(after.area / before.area).to.be.closeTo(2, 0.2);
    });
  });
}

describe('the blocks of a marked image', () => {
  it('stay on it when its caption grows', async () => {
    const { holder, image } = await page(
      `<style>img:first-child+b{display:block;width:9px}</style><div><img src="${red}" alt="" ${BLOCKS}><b>a</b></div>`,
    );
    holder.querySelector('b').firstChild.data = 'a b c d';
    expect(await colorSeen(image)).to.eql(RED);
  });

  it('fade in and change with a lazy loader, and hide with "hidden"', async () => {
    const { holder, image, element } = await page(
      `<style>.lazy{opacity:0}</style><img class="lazy" src="${red}" alt="" style="vertical-align:top" ${BLOCKS}>`,
      'width:40px;height:20px',
    );
    expect(await colorSeen(holder)).to.eql(WHITE);
    Object.assign(image, { src: lime, className: '' });
    await image.decode();
    await element.ready;
    expect([await colorSeen(holder), showsBlocks(element)]).to.eql([LIME, true]);
    image.hidden = true;
    expect(await colorSeen(holder)).to.eql(WHITE);
  });

  it('follow it, and are cut off, in a box that scrolls', async () => {
    const { holder } = await page(
      `<div style="width:60px;overflow:hidden"><div style="width:300px;padding-left:50px"><img src="${red}" alt="" ${BLOCKS}>`,
    );
    const row = async () => {
      const seen = await screenshot(holder);
      return [15, 55, 70].map((x) => colorAt(seen, x, 9).slice(0, 3));
    };
    expect(await row()).to.eql([WHITE, RED, WHITE]);
    holder.firstChild.scrollLeft = 40;
    expect(await row()).to.eql([RED, WHITE, WHITE]);
  });

  it('show above a modal dialog that holds it', async () => {
    const { holder, image, element } = await page(`<dialog><img src="${red}" alt="" ${BLOCKS}></dialog>`);
    holder.firstChild.showModal();
    await until(() => showsBlocks(element));
    expect(await colorSeen(image)).to.eql(RED);
  });

  for (const [selector, rules, hasBlocks] of [
    ['img', '', false],
    ['p', '', true],
    ['div', KEEPS_OUT, false],
  ]) {
    itInChromium(`leave the picture in sight when the ${selector} fills the screen`, async () => {
      const { holder, image, element } = await page(
        `${rules}<div><p><img src="${red}" alt="" width="200" data-pixel-blocks data-pixel-blocks-rest="blocks"></p></div>`,
      );
      const target = holder.querySelector(selector);
      image.onclick = () => target.requestFullscreen();
      afterThisTest(() => document.fullscreenElement && document.exitFullscreen());
      await Promise.all([once(document, 'fullscreenchange'), click(...pointOf(image))]);
      await moveMouse(...pointOf(image, 0.05, 0.3));
      const seen = await screenshot(image);
      expect(colorAt(seen, seen.width * 0.8, seen.height / 2)).to.eql([...RED, 255]);
      expect(showsBlocks(element)).to.equal(hasBlocks);
      await document.exitFullscreen();
      await rendered();
      await until(() => showsBlocks(element));
    });
  }
});
