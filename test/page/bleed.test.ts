// bleed="page": blocks may go anywhere.
import { expect } from '@open-wc/testing';
import { inkOf, windowShot } from '../dom/support.js';
import { BLUE, colorSeen, html, moveMouse, rendered, screenshot, until } from '../support/browser.js';
import { elementFor, mount, onBothBackends, partOf, showsBlocks } from '../support/element.js';
import { gradient, solid } from '../support/pictures.js';
import { difference, frameOf } from '../support/pixels.js';

const ICON = { src: solid(40, 40, 'red'), bleed: 'page', effect: 'none', grid: 4 };

/** Moves every block by this many of the element's own pixels. */
async function shift(element, right, down, length = 40) {
  const { columns, rows } = element.stats;
  element.setOffsets(new Float32Array(columns * rows * 3).map((_, at) => [right, -down, 0][at % 3] / length));
  await element.advance(0);
  await rendered();
}

async function mountIn(style, attributes) {
  const holder = html('', style);
  const element = await mount(attributes);
  holder.append(element);
  await rendered();
  await element.advance(0);
  return element;
}

/** The sides of cubes show toward the picture's middle, so only the other edges tell where their fronts are. */
async function expectRedAt(x, y, side = 40) {
  const ink = inkOf(await windowShot(), 0);
  // A cube's smooth rim adds up to a pixel.
  for (const past of [ink.right - x, ink.bottom - y]) expect(past - side / 2).to.be.within(0, 1);
  expect(ink.area / side ** 2).to.be.within(0.95, 1.35);
}

onBothBackends('bleed="page"', (backend) => {
  it('takes the blocks of an icon across the window, past an ancestor that clips, with no scrollbar and no click', async () => {
    const element = await mountIn(
      'position:absolute;left:20px;top:20px;width:40px;height:40px;overflow:hidden',
      ICON,
    );
    const { scrollWidth, scrollHeight } = document.documentElement;
    await shift(element, 700, 500);
    await expectRedAt(740, 540);
    expect([document.documentElement.scrollWidth, document.documentElement.scrollHeight]).to.eql([
      scrollWidth,
      scrollHeight,
    ]);
    expect(document.elementFromPoint(740, 540).localName).to.equal('html');
  });

  it('stays in register through a scroll, also once its box is out of view, on a canvas of the size of the window', async () => {
    const element = await mountIn('position:absolute;left:20px;top:20px;height:9000px', ICON);
    await shift(element, 300, 500);
    scrollTo(0, 400);
    await rendered(5);
    await expectRedAt(340, 140);
    const { width, height } = partOf(element, 'canvas');
    expect([width, height]).to.eql([innerWidth, innerHeight + 80]);
    scrollTo(0, 4000);
    await until(() => !showsBlocks(element));
    scrollTo(0, 0);
    await rendered(5);
    await expectRedAt(340, 540);
  });

  it('follows an ancestor that turns and scales', async () => {
    const element = await mountIn(
      'position:absolute;left:100px;top:100px;width:40px;height:40px;transform:rotate(90deg) scale(2)',
      ICON,
    );
    await shift(element, 100, 0);
    await expectRedAt(120, 320, 80);
  });

  it('looks as usual in its box, under what lies over it, and is gone at rest', async () => {
    const src = gradient(200, 120);
    const [usual, element] = [await mount({ src }), await mount({ src, bleed: 'page' })];
    expect(difference(await screenshot(element), await screenshot(usual)).mean).to.be.below(0.05);
    const { left, top } = element.getBoundingClientRect();
    const caption = html(
      '',
      `position:absolute;left:${left + 50}px;top:${top + 50}px;width:40px;height:20px;background:blue`,
    );
    expect(await colorSeen(caption)).to.eql(BLUE);
    element.rest = 'auto';
    await rendered();
    expect([showsBlocks(element), element.shadowRoot.querySelector(':popover-open')]).to.eql([false, null]);
  });

  it('gives toBlob() the whole box, however little of it is in view', async () => {
    const element = await mountIn('position:absolute;top:-100px', { src: gradient(200, 120), bleed: 'page' });
    const usual = await mount({ src: gradient(200, 120) });
    expect(difference(await frameOf(element), await frameOf(usual)).mean).to.be.below(0.05);
  });

  it('lets the pointer move blocks wherever they are', async () => {
    const element = await mountIn('position:absolute;left:20px;top:20px', {
      ...ICON,
      effect: 'magnet',
      'magnet-radius': 1,
    });
    await shift(element, 400, 300);
    await moveMouse(430, 340);
    await element.advance(0.5);
    const { left, right } = inkOf(await windowShot(), 0);
    expect(right - left).to.be.above(55);
  });

  it('stores motion of many lengths', async () => {
    const push = { effect: 'magnet', 'magnet-radius': 2, 'magnet-strength': 5 };
    const element = await mountIn('position:absolute;left:20px;top:280px', { ...ICON, ...push });
    element.pointers = [{ x: -0.05, y: 0.5 }];
    await element.advance(1);
    expect(inkOf(await windowShot(), 0).right).to.be.above(40 + 6 * 40);
  });

  it('works for a marked image, and can be turned off again', async () => {
    const marks = `data-pixel-blocks="none" data-pixel-blocks-bleed="page" data-pixel-blocks-backend="${backend}" data-pixel-blocks-shadow="0"`;
    const image = html(
      `<img src="${ICON.src}" ${marks}>`,
      'position:absolute;left:20px;top:20px;overflow:hidden',
    ).firstChild;
    const element = elementFor(image);
    await element.ready;
    await shift(element, 300, 200);
    await expectRedAt(340, 240);
    image.dataset.pixelBlocksBleed = '0';
    await rendered();
    await shift(element, 0, 0);
    await expectRedAt(40, 40);
  });
});
