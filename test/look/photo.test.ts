// The photo look against a plain <img>. Differences are means, out of 255.
import { expect } from '@open-wc/testing';
import { html, itInChromium, screenshot, setViewport, until } from '../support/browser.js';
import { create, mount, onBothBackends } from '../support/element.js';
import { canvasOf, confetti, confettiAt, picture } from '../support/pictures.js';
import { colorAt, coverage, difference, frameOf, pixelsOfImage } from '../support/pixels.js';

const [PHOTO, LOGO] = ['/demo/public/art/colosseum.jpg', '/demo/public/art/logo.svg'];
const SMALL_PHOTO = '/demo/public/art/small/colosseum.jpg';

async function beside(src, attributes = {}, style = 'width:333px') {
  const holder = html('<img>', 'position:fixed;top:10px;left:10px;display:flex;background:#468');
  const image = Object.assign(holder.firstChild, { src, style });
  await image.decode();
  const wanted = await screenshot(image);
  const element = Object.assign(create({ src, ...attributes }), { style });
  image.replaceWith(element);
  await element.ready;
  return { element, wanted };
}

onBothBackends('the photo look', () => {
  it('keeps the outline of a cut-out free of burrs and cracks in a wave', async () => {
    const isInk = (x, y) => Math.hypot(x - 150, y - 100) % 36 > 18 && Math.hypot(x - 150, y - 100) < 80;
    const src = picture(300, 200, (x, y) => [0, 0, 0, isInk(x, y) ? 255 : 0]);
    const outlineOf = async (effect) => {
      const element = await mount({ src, effect, look: 'photo', shadow: 0, width: 300 });
      await element.advance(1);
      const { data, width } = await frameOf(element);
      const isSolid = (pixel) => data[pixel * 4 + 3] > 127;
      let length = 0;
      for (let at = width; at < data.length / 4; at++)
        length += (isSolid(at) !== isSolid(at - 1)) + (isSolid(at) !== isSolid(at - width));
      return length;
    };
    const ratio = (await outlineOf('wave')) / (await outlineOf('none'));
    expect(ratio).to.be.within(0.9, 1.08);
  });

  it('smooths the edge of a waving photo that ends between two pixels', async () => {
    const src = picture(240, 150, () => [40, 90, 200]);
    const element = await mount({ src, effect: 'wave', grid: 20, look: 'photo', width: 200, height: 160 });
    await element.advance(1);
    const { data } = await frameOf(element);
    const topHalf = data.subarray(0, data.length / 2);
    const blended = topHalf.filter((alpha, at) => at % 4 === 3 && alpha > 20 && alpha < 235);
    expect(blended.length).to.be.above(140);
  });

  for (const deviceScaleFactor of [1, 2]) {
    itInChromium(`is the image at rest, at a pixel ratio of ${deviceScaleFactor}`, async () => {
      await setViewport({ deviceScaleFactor });
      for (const [src, attributes] of [[PHOTO], [PHOTO, { grid: 400 }], [LOGO]]) {
        const { element, wanted } = await beside(src, attributes, 'width:400px');
        expect(difference(await screenshot(element), wanted).mean, src).to.be.below(1.5);
        element.parentNode.remove();
      }
    });
  }

  itInChromium('is the image in a box of another shape, with edges between pixels', async () => {
    // Chromium shrinks an <img> that it crops or stretches with a filter of its own, so those take a small picture.
    const sources = { contain: PHOTO, fill: SMALL_PHOTO, cover: SMALL_PHOTO };
    for (const [fit, src] of Object.entries(sources)) {
      const { element, wanted } = await beside(
        src,
        { fit },
        `width:301.4px;height:250.6px;object-fit:${fit}`,
      );
      expect(difference(await screenshot(element), wanted).mean, fit).to.be.below(1.5);
      element.parentNode.remove();
    }
  });

  it('leaves the undisturbed part as it is, and stirs and lands with no step', async () => {
    const element = await mount({ src: PHOTO, width: 240, 'magnet-return': 0.3, shadow: null });
    const rest = await frameOf(element);
    element.pointers = [{ x: 0.2, y: 0.3 }];
    await element.advance(0.001);
    expect(difference(await frameOf(element), rest).mean).to.be.below(0.05);
    await element.advance(0.3);
    const { changed } = difference(await frameOf(element), rest);
    expect(changed.length).to.be.above(1500);
    expect(changed.filter(({ x }) => x > 130)).to.be.empty;
    element.pointers = [];
    await element.advance(0.4);
    let before = await frameOf(element);
    for (let step = 0; step < 10; step++) {
      await element.advance(1 / 20);
      const after = await frameOf(element);
      expect(difference(before, after).mean).to.be.below(0.05);
      before = after;
    }
    expect(difference(before, rest).max).to.equal(0);
  });

  it('shows none of the page between blocks that are nearly home', async () => {
    const element = await mount({ src: PHOTO, width: 240 }, { pointers: [{ x: 0.5, y: 0.5 }] });
    const rest = await frameOf(element);
    await element.advance(0.3);
    element.pointers = [];
    await element.advance(1.1);
    const frame = await frameOf(element);
    expect(difference(frame, rest).changed.length).to.be.above(100);
    expect(coverage(frame).area).to.be.closeTo(coverage(rest).area, 1);
  });

  for (const [grid, path] of [
    [24, 'bevelled'],
    [48, 'fine'],
    [120, 'small'],
  ]) {
    it(`is still the picture when ${path} blocks draw it (slow)`, async () => {
      // A small block fills only its own samples of a pixel, so it thins an edge that borders on an empty cell.
      for (const src of path === 'small' ? [PHOTO] : [PHOTO, LOGO]) {
        const element = await mount({
          src,
          width: 216,
          grid,
          look: 'photo',
          effect: 'dissolve',
          trigger: 'manual',
          shadow: null,
        });
        const rest = await frameOf(element);
        element.progress = 1e-6;
        expect(difference(await frameOf(element), rest).mean, src).to.be.below(0.6);
        expect(element.stats.drawCalls).to.be.above(1);
      }
    });
  }

  it('carries a canvas, and follows it', async () => {
    const canvas = canvasOf(96, 64, confettiAt);
    const element = await mount({ width: 96 }, { source: canvas });
    canvas.getContext('2d').fillRect(41, 13, 3, 3);
    await element.advance(0);
    expect(difference(await frameOf(element), pixelsOfImage(canvas, 96, 64)).max).to.be.at.most(1);
  });

  it('gets more pixels after a resize, from a large file too', async () => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 2400, height: 1600 });
    const context = canvas.getContext('2d');
    context.fillRect(0, 0, 2400, 1600);
    context.fillStyle = 'white';
    for (let x = 0; x < 2400; x += 16) context.fillRect(x, 0, 8, 1600);
    for (const src of [canvas.toDataURL(), picture(300, 200, (x) => Array(3).fill(x % 2 ? 0 : 255))]) {
      const element = await mount({ src, width: 50, grid: 25, look: 'photo' });
      element.width = 300;
      await until(async () => {
        const frame = await frameOf(element);
        return colorAt(frame, 100, 50)[0] > 240 && colorAt(frame, 101, 50)[0] < 15;
      });
      expect(element.stats.columns).to.equal(25);
    }
  });

  it('keeps pixel art crisp under image-rendering: pixelated', async () => {
    const element = await mount({ src: confetti(8, 8), width: 160 });
    expect(colorAt(await frameOf(element), 19, 19)).not.to.eql([...confettiAt(0, 0), 255]);
    element.style.imageRendering = 'pixelated';
    await until(async () => `${colorAt(await frameOf(element), 19, 19)}` === `${[...confettiAt(0, 0), 255]}`);
    expect(colorAt(await frameOf(element), 20, 20)).to.eql([...confettiAt(1, 1), 255]);
  });

  it('leaves out the key colour pixel by pixel, with no halo', async () => {
    const ink = (x, y) => Math.min(Math.max(30.3 - Math.hypot(x - 48, y - 48), 0), 1);
    const src = picture(96, 96, (x, y) => [255 - 255 * ink(x, y), 255 - 255 * ink(x, y), 255]);
    const frame = await frameOf(await mount({ src, 'key-color': 'auto' }));
    const wanted = pixelsOfImage(
      canvasOf(96, 96, (x, y) => [0, 0, 255, 255 * ink(x, y)]),
      96,
      96,
    );
    expect(difference(frame, wanted).mean).to.be.below(0.2);
    expect(difference(frame, wanted).max).to.be.below(40);
  });

  it('is the default, unless the page asks for visible cells', async () => {
    const src = confetti(400, 4);
    const sharp = await frameOf(await mount({ src, look: 'photo' }));
    const isSharp = async (attributes) =>
      difference(await frameOf(await mount({ src, ...attributes })), sharp).max < 2;
    for (const attributes of [{}, { grid: 200 }]) expect(await isSharp(attributes)).to.be.true;
    for (const attributes of [{ grid: 199 }, { gap: 0.1 }, { depth: 0.01 }, { shape: 'tile' }])
      expect(await isSharp(attributes), JSON.stringify(attributes)).to.be.false;
  });
});
