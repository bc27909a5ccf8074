// <img data-pixel-blocks> under a theme's CSS and scripts. any-css.test.ts tries random CSS on the image itself.
import { expect } from '@open-wc/testing';
import {
  BLUE,
  click,
  colorSeen,
  html,
  LIME,
  moveMouse,
  pointOf,
  RED,
  rendered,
  screenshot,
  until,
  WHITE,
} from '../support/browser.js';
import { record } from '../support/element.js';
import { gradient, solid } from '../support/pictures.js';
import { colorAt, difference, frameOf } from '../support/pixels.js';
import { served } from '../support/served.js';

const [red, lime, photo] = [solid(40, 20, 'red'), solid(40, 20, 'lime'), gradient(90, 60)];
const STILL = 'data-pixel-blocks="none"';
const BLOCKS = `${STILL} data-pixel-blocks-rest="blocks"`;
const APART = 'data-pixel-blocks-wrap="none"';
const MANUAL = `data-pixel-blocks="dissolve" data-pixel-blocks-trigger="manual" data-pixel-blocks-shadow="0"`;

/** The markup in the page, with the blocks of its image drawn. */
async function page(markup: string, style = 'width:200px') {
  const holder = html(markup, style);
  await rendered(1);
  const [image, element] = [holder.querySelector('img'), document.querySelector('pixel-blocks')];
  await image.decode();
  if (element) expect(await element.ready).to.be.true;
  return { holder, image, element };
}

describe('a marked image', () => {
  it('is wrapped when added, with its settings, in its place', async () => {
    const { image, element } =
      await page(`<style>.wide{width:120px}</style>before <img class="wide" src="${red}" alt="Red"
      data-pixel-blocks="hold" data-pixel-blocks-grid="6" data-pixel-blocks-onclick="alert(1)"> after`);
    expect(image.closest('pixel-blocks')).to.equal(element);
    expect([element.effect, element.stats.columns, element.onclick]).to.eql(['hold', 6, null]);
    const frame = await frameOf(element);
    expect([frame.width, frame.height, colorAt(frame, 5, 5)]).to.eql([120, 60, [...RED, 255]]);
    expect([element.previousSibling.data, element.nextSibling.data]).to.eql(['before ', ' after']);
    expect(element.getClientRects()).to.have.length(0);
  });

  it('is wrapped when marked later, once, with its <picture>', async () => {
    const { holder, image } = await page(
      `<picture><source srcset="${served(lime)}"><img src="${red}" alt=""></picture>`,
    );
    image.dataset.pixelBlocks = '';
    await rendered(1);
    const element = holder.firstChild;
    expect(element.effect).to.equal('magnet');
    expect(colorAt(await frameOf(element), 5, 5)).to.eql([...LIME, 255]);
    holder.append(element);
    await rendered(1);
    expect(holder.querySelectorAll('pixel-blocks')).to.have.length(1);
  });

  for (const [title, rules, markup, more = ''] of [
    ['a rule for images in a wide box', '.full img{width:100%}', '<div class="full">IMG</div>'],
    ['attributes', '', 'text IMG', 'width="50%" align="right" hspace="9" border="2"'],
    ['a rule by id', '#logo{height:40px;display:block;margin:auto}', 'IMG', 'id="logo"'],
    ['a round parent', 'p{width:60px;border-radius:50%;overflow:hidden}', '<p>IMG</p>'],
    ['a faded parent and a filter', 'p{opacity:.5}img{filter:grayscale(1)}', '<p>IMG</p>'],
    ['a caption over it', 'b{position:absolute;z-index:1;margin:9px;background:red}', '<b>Hi</b>IMG'],
    [
      'rules that go by the tree',
      'figure>img{width:120px}img+figcaption{color:red}',
      '<figure>IMG<figcaption>Hi</figcaption></figure>',
      APART,
    ],
    ['a stacked parent', 'p{position:relative;z-index:5;background:blue}', '<p>IMG</p>', APART],
  ]) {
    it(`looks as it did with ${title}, as blocks too`, async () => {
      const seen = [];
      for (const mark of ['', STILL, BLOCKS]) {
        const image = `<img src="${photo}" alt="" ${more} ${mark}>`;
        const { holder } = await page(
          `<style>${rules}</style>${markup.replace('IMG', image)}`,
          'width:200px;display:flow-root',
        );
        seen.push(await screenshot(holder));
        holder.remove();
      }
      expect(difference(seen[1], seen[0]).max).to.equal(0);
      expect(difference(seen[2], seen[0]).mean).to.be.below(0.5);
    });
  }

  for (const wrap of ['', APART]) {
    it(`gives way to its blocks, and keeps its border, its clicks and its attributes ${wrap}`, async () => {
      const { image, element } = await page(
        `<img src="${red}" alt="" width="80" style="border:9px solid blue" ${MANUAL} ${wrap}>`,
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
      expect(clicks.map(({ target }) => target)).to.eql([image]);
      expect(image.outerHTML).to.equal(before);
      element.progress = 0;
      await element.advance(0);
      expect(await colorSeen(image)).to.eql(RED);
    });

    it(`plays on hover, and follows its marks until they go ${wrap}`, async () => {
      const { holder, image, element } = await page(`<img src="${red}" alt="" ${MANUAL} ${wrap}>`);
      Object.assign(image.dataset, { pixelBlocksTrigger: 'hover', pixelBlocksDuration: '0.1' });
      await rendered();
      await moveMouse(...pointOf(image));
      await until(() => element.progress === 1);
      image.dataset.pixelBlocks = 'hold dissolve';
      delete image.dataset.pixelBlocksDuration;
      await rendered(1);
      expect([element.effect, element.duration]).to.eql(['hold dissolve', 2]);
      delete image.dataset.pixelBlocks;
      expect(await colorSeen(image)).to.eql(RED);
      expect([element.isConnected, image.parentNode]).to.eql([false, holder]);
      expect(image.getAnimations()).to.be.empty;
    });

    it(`fades in and changes with a lazy loader, and hides with "hidden" ${wrap}`, async () => {
      const { holder, image, element } = await page(
        `<style>.lazy{opacity:0}</style><img class="lazy" src="${red}" alt="" style="vertical-align:top" ${BLOCKS} ${wrap}>`,
        'width:40px;height:20px',
      );
      expect(await colorSeen(holder)).to.eql(WHITE);
      Object.assign(image, { src: lime, className: '' });
      await image.decode();
      await rendered();
      await element.ready;
      expect(await colorSeen(holder)).to.eql(LIME);
      image.hidden = true;
      expect(await colorSeen(holder)).to.eql(WHITE);
    });

    it(`is followed, and cut off, in a box that scrolls ${wrap}`, async () => {
      const { holder } = await page(
        `<div style="width:60px;overflow:hidden"><div style="width:300px;padding-left:50px"><img src="${red}" alt="" ${BLOCKS} ${wrap}>`,
      );
      const row = async () => {
        const seen = await screenshot(holder);
        return [15, 55, 70].map((x) => colorAt(seen, x, 9).slice(0, 3));
      };
      expect(await row()).to.eql([WHITE, RED, WHITE]);
      holder.firstChild.scrollLeft = 40;
      expect(await row()).to.eql([RED, WHITE, WHITE]);
    });
  }

  it('takes its element with it when it leaves, without a wrapper', async () => {
    const { holder, image, element } = await page(`<img src="${red}" alt="" ${STILL} ${APART}>`);
    expect([...holder.childNodes]).to.eql([image]);
    image.remove();
    await rendered(1);
    expect(element.isConnected).to.be.false;
  });

  it('shows its blocks above a modal dialog that holds it, without a wrapper', async () => {
    const { holder, image } = await page(`<dialog><img src="${red}" alt="" ${BLOCKS} ${APART}></dialog>`);
    holder.firstChild.showModal();
    await rendered(5);
    expect(await colorSeen(image)).to.eql(RED);
  });

  it('works in a clone, as carousels make', async () => {
    const { holder, element } = await page(`<img src="${red}" alt="" width="60" ${BLOCKS}>`);
    const clone = holder.appendChild(element.cloneNode(true));
    expect((await frameOf(clone)).width).to.equal(60);
    expect(holder.querySelectorAll('pixel-blocks')).to.have.length(2);
  });

  it('keeps its image map', async () => {
    const { holder, image } = await page(
      `<img src="${red}" alt="" usemap="#map" ${BLOCKS}><map name="map"><area shape="default" href="#" alt=""></map>`,
    );
    const clicks = record(holder.querySelector('area'), 'click');
    await click(...pointOf(image));
    expect(clicks).to.have.length(1);
  });

  it('is left alone in an editor', async () => {
    expect((await page(`<p contenteditable><img src="${red}" data-pixel-blocks></p>`)).element).to.be.null;
  });
});
