// A marked image under the visitor's mouse and the page's scripts.
import { expect } from '@open-wc/testing';
import {
  BLUE,
  click,
  colorSeen,
  moveMouse,
  pointOf,
  RED,
  rendered,
  screenshot,
  until,
  WHITE,
} from '../support/browser.js';
import { partOf, record, showsBlocks } from '../support/element.js';
import { blinkingGif } from '../support/gif.js';
import { colorAt } from '../support/pixels.js';
import { openPage, requestsFor, SCRIPT, served } from '../support/served.js';
import { BLOCKS, MANUAL, page, photo, red, STILL } from './support.js';

describe('a marked image', () => {
  it('gives way to its blocks, and keeps its border, its clicks and its attributes', async () => {
    const { image, element } = await page(
      `<img src="${red}" alt="" width="80" style="border:9px solid blue" ${MANUAL}>`,
    );
    const [before, clicks] = [image.outerHTML, record(image, 'click')];
    element.progress = 1;
    await element.advance(0);
    const seen = await screenshot(image);
    expect([colorAt(seen, 4, 30), colorAt(seen, 49, 29)]).to.eql([
      [...BLUE, 255],
      [...WHITE, 255],
    ]);
    await click(...pointOf(image));
    expect(clicks.map(({ target }) => target === image)).to.eql([true]);
    expect(image.outerHTML).to.equal(before);
    element.progress = 0;
    await element.advance(0);
    expect([await colorSeen(image), element.isConnected]).to.eql([RED, false]);
  });

  it('plays on hover, and follows its marks until they go', async () => {
    const { image, element } = await page(`<img src="${red}" alt="" ${MANUAL}>`);
    Object.assign(image.dataset, { pixelBlocksTrigger: 'hover', pixelBlocksDuration: '0.1' });
    await rendered();
    await moveMouse(...pointOf(image));
    await until(() => element.progress === 1);
    image.dataset.pixelBlocks = 'hold dissolve';
    delete image.dataset.pixelBlocksDuration;
    await rendered(1);
    expect([element.effect, element.duration]).to.eql(['hold dissolve', 2]);
    delete image.dataset.pixelBlocks;
    expect([await colorSeen(image), element.isConnected]).to.eql([RED, false]);
    expect(image.getAnimations()).to.be.empty;
  });

  it('keeps its image map', async () => {
    const { holder, image } = await page(
      `<img src="${red}" alt="" usemap="#map" ${BLOCKS}><map name="map"><area shape="default" href="#" alt=""></map>`,
    );
    const clicks = record(holder.querySelector('area'), 'click');
    await click(...pointOf(image));
    expect(clicks).to.have.length(1);
  });

  it('is stopped and started by its pause button, if it is a GIF', async () => {
    const { image, element } = await page(
      `<img src="${await blinkingGif()}" alt="" width="160" height="160" ${STILL} data-pixel-blocks-controls>`,
    );
    const color = async () => `${await colorSeen(image)}`;
    await click(...pointOf(partOf(element, 'control')));
    expect([element.paused, showsBlocks(element)]).to.eql([true, true]);
    const frozen = await color();
    for (let look = 0; look < 6; look++) expect(await color()).to.equal(frozen);
    await click(...pointOf(partOf(element, 'control')));
    await until(async () => (await color()) !== frozen);
    expect([element.paused, showsBlocks(element)]).to.eql([false, false]);
  });

  it("gets the file for its parent's size from lazysizes", async () => {
    const [small, large] = [served(red), served(red)];
    const { page, element } = await openPage(`${SCRIPT}
      <script src="/node_modules/lazysizes/lazysizes.js" defer></script>
      <script src="/node_modules/lazysizes/plugins/parent-fit/ls.parent-fit.js" defer></script>
      <div style="width:200px;height:100px"><img class="lazyload" alt="" ${BLOCKS} data-sizes="auto"
        data-parent-fit="cover" data-aspectratio="2" data-srcset="${small} 200w, ${large} 1600w"
        style="width:100%;height:100%;object-fit:cover"></div>`);
    await until(() => showsBlocks(element));
    const { sizes, currentSrc } = page.document.querySelector('img');
    expect([sizes, currentSrc, await requestsFor(large)]).to.eql(['200px', small, []]);
  });

  it('keeps the focus on its button when the page changes round it', async () => {
    const { image, element } = await page(`<img src="${photo}" alt="" ${STILL} data-pixel-blocks-controls>`);
    partOf(element, 'control').focus();
    image.after(document.createElement('b'));
    await rendered(1);
    expect(partOf(element, 'control').matches(':focus')).to.be.true;
  });
});
