import { expect } from '@open-wc/testing';
import { html, itInChromium, RED, until } from '../support/browser.js';
import { create, mount, onBothBackends, record, warningsOf } from '../support/element.js';
import { canvasOf, confetti, confettiAt, picture } from '../support/pictures.js';
import { colorAt, coverage, difference, frameOf, pixelsOfImage } from '../support/pixels.js';
import { requestsFor, served } from '../support/served.js';
import { watch } from '../support/spy.js';

const CONFETTI = canvasOf(24, 16, confettiAt);
const bytesOf = (url) => atob(url.split(',')[1]);
const urlOf = (bytes, type) => `data:${type};base64,${btoa(bytes)}`;
const svg = (attributes, body) =>
  urlOf(`<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${body}</svg>`, 'image/svg+xml');

async function asImage(src) {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return pixelsOfImage(image, image.naturalWidth, image.naturalHeight);
}

/** A JPEG that says to turn it a quarter clockwise. */
function rotatedJpeg(canvas) {
  const exif = 'Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0';
  const bytes = bytesOf(canvas.toDataURL('image/jpeg', 1));
  return urlOf(
    `\xff\xd8\xff\xe1\0${String.fromCharCode(exif.length + 2)}${exif}${bytes.slice(2)}`,
    'image/jpeg',
  );
}

const FILES = [
  '16-bit.png',
  'palette.png',
  'interlaced.png',
  'progressive.jpg',
  'cmyk.jpg',
  'plain.webp',
  'plain.avif',
  'animated.gif',
  'plain.bmp',
  'plain.ico',
];

onBothBackends('images', () => {
  const urls = {
    ...Object.fromEntries(FILES.map((name) => [name, () => `/test/sources/files/${name}`])),
    'a blob: URL': async () => URL.createObjectURL(await (await fetch(CONFETTI.toDataURL())).blob()),
    'a URL with no extension': () => served(CONFETTI.toDataURL()),
    'a picture that claims to be a model': () =>
      `${served(CONFETTI.toDataURL(), { type: 'model/gltf-binary' })}#.glb`,
    'a rotated JPEG': () => rotatedJpeg(CONFETTI),
  };
  for (const [name, makeUrl] of Object.entries(urls)) {
    it(`shows ${name} as <img> does`, async () => {
      const src = await makeUrl();
      const wanted = await asImage(src);
      const element = await mount({ src, grid: wanted.width });
      expect(difference(await frameOf(element), wanted).max).to.be.at.most(2);
    });
  }

  it('takes an image, a bitmap or a blob from script', async () => {
    const blob = await (await fetch(CONFETTI.toDataURL())).blob();
    const element = await mount({ src: confetti(3, 3), grid: 24 });
    for (const source of [
      Object.assign(new Image(), { src: CONFETTI.toDataURL() }),
      await createImageBitmap(blob),
      blob,
    ]) {
      expect(
        difference(await frameOf(Object.assign(element, { source })), pixelsOfImage(CONFETTI, 24, 16)).max,
      ).to.be.at.most(1);
    }
  });

  it('paints no poster of a bitmap that takes over from other blocks', async () => {
    const element = await mount({ src: confetti(3, 3), grid: 24 });
    const isForReading = new Set();
    watch(CanvasRenderingContext2D.prototype, 'drawImage', (context, _, image) => {
      if (image instanceof ImageBitmap) isForReading.add(context.getContextAttributes().willReadFrequently);
    });
    element.source = await createImageBitmap(CONFETTI);
    expect(await element.ready).to.be.true;
    expect([...isForReading]).to.eql([true]);
  });

  it('makes each cell the average of its pixels, weighted by alpha', async () => {
    const stripes = await mount({
      src: picture(640, 40, (x) => Array(3).fill((x % 2) * 255)),
      grid: 64,
      width: 64,
    });
    for (const value of (await frameOf(stripes)).data.filter((_, at) => at % 4 < 3))
      expect(value).to.be.closeTo(127.5, 1);
    const thirds = await mount({
      src: picture(
        3,
        1,
        (x) =>
          [
            [255, 0, 0],
            [0, 255, 0, 0],
            [0, 0, 255],
          ][x],
      ),
      grid: 2,
      width: 6,
    });
    expect(colorAt(await frameOf(thirds), 0, 0)).to.eql([255, 0, 0, 170]);
  });

  it('takes a picture that is smaller than the grid, or wider than any texture', async () => {
    const halves = (width) => picture(width, 2, (x) => (x < width / 2 ? [255, 0, 0] : [0, 0, 255]));
    for (const width of [2, 20000]) {
      const frame = await frameOf(
        await mount({ src: halves(width), grid: 40, width: 40, height: 10, fit: 'fill' }),
      );
      expect([colorAt(frame, 18, 5), colorAt(frame, 21, 5)]).to.eql([
        [255, 0, 0, 255],
        [0, 0, 255, 255],
      ]);
    }
  });

  for (const size of ['viewBox="0 0 16 16"', 'width="16" height="16" viewBox="0 0 16 16"']) {
    it(`draws an SVG with ${size} sharp at the grid's size`, async () => {
      const src = svg(size, '<circle cx="8" cy="8" r="6"/>');
      const frame = await frameOf(await mount({ src, grid: 320, width: 320 }));
      expect(coverage(frame).area).to.be.closeTo(Math.PI * 120 ** 2, 150);
      expect(frame.data.filter((value, at) => at % 4 === 3 && value > 8 && value < 247).length).to.be.below(
        1.3 * 2 * Math.PI * 120,
      );
    });
  }

  it('crops a rotated photo upright, round its centre', async () => {
    // Turned clockwise, its top half is on the right, and its green ends are at the top and bottom.
    const photo = canvasOf(96, 32, (x, y) =>
      x < 24 || x >= 72 ? [0, 255, 0] : y < 16 ? [255, 0, 0] : [0, 0, 255],
    );
    const element = await mount({ src: rotatedJpeg(photo), grid: 8, width: 64, height: 64, fit: 'cover' });
    const frame = await frameOf(element);
    for (const y of [2, 61]) {
      expect(colorAt(frame, 4, y)[2]).to.be.above(245);
      expect(colorAt(frame, 60, y)[0]).to.be.above(245);
    }
    expect(element.stats).to.include({ columns: 8, rows: 8 });
  });

  it('keeps black unless it is keyed', async () => {
    const src = picture(
      4,
      1,
      (x) =>
        [
          [0, 0, 0],
          [9, 4, 9],
          [40, 40, 40],
          [0, 0, 255],
        ][x],
    );
    const element = await mount({ src, grid: 4 });
    for (const [keyColor, keyTolerance, blocks] of [
      [null, null, 4],
      ['black', null, 2],
      ['#000', 0.2, 1],
      ['Blue', 0, 3],
    ]) {
      await Object.assign(element, { keyColor, keyTolerance }).ready;
      expect(element.stats.blocks, `${keyColor}`).to.equal(blocks);
    }
  });

  it('keys out the ground of a JPEG with its noise, but not a black logo on nothing', async () => {
    const isLogo = (x, y) => x >= 44 && x < 116 && y >= 36 && y < 84;
    const jpeg = canvasOf(160, 120, (x, y) => (isLogo(x, y) ? [200, 20, 60] : [255, 255, 255])).toDataURL(
      'image/jpeg',
      0.85,
    );
    const png = picture(160, 120, (x, y) => [0, 0, 0, isLogo(x, y) ? 255 : 0]);
    for (const src of [jpeg, png])
      expect((await mount({ src, grid: 40, 'key-color': 'auto' })).stats.blocks).to.equal(18 * 12);
  });

  for (const type of ['image/png', 'image/jpeg', 'image/webp']) {
    // Other browsers don't tell, and give the part that came.
    itInChromium(`gives an error for a truncated ${type}`, async () => {
      const bytes = bytesOf(canvasOf(200, 200, confettiAt).toDataURL(type));
      const element = create({ src: urlOf(bytes.slice(0, bytes.length >> 1), type), alt: 'Cut short' });
      const errors = record(element, 'error');
      const [warning] = await warningsOf(
        async () => expect(await document.body.appendChild(element).ready).to.be.false,
      );
      expect(errors).to.have.length(1);
      expect(warning).to.contain('damaged');
      expect(element.shadowRoot.textContent).to.contain('Cut short');
    });
  }
});

const asChild = (attributes, markup) =>
  html('').appendChild(Object.assign(create(attributes), { innerHTML: markup }));

describe('an image with srcset', () => {
  for (const descriptor of ['4x', '24w']) {
    it(`keeps its natural size, and gives all the pixels of its file: ${descriptor}`, async () => {
      const image = `<img srcset="${served(CONFETTI.toDataURL())} ${descriptor}" sizes="6px" alt="">`;
      const element = asChild({ grid: 24 }, image);
      expect(await element.ready).to.be.true;
      expect([element.offsetWidth, element.offsetHeight]).to.eql([6, 4]);
      element.setAttribute('width', '24');
      expect(difference(await frameOf(element), pixelsOfImage(CONFETTI, 24, 16)).max).to.be.at.most(2);
    });
  }
});

describe('large pictures', () => {
  const red = Object.assign(document.createElement('canvas'), { width: 2000, height: 1600 });
  Object.assign(red.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, 2000, 1600);
  const large = red.toDataURL('image/webp', 1);

  for (const caching of ['max-age=3600', 'no-store']) {
    it(`share a worker, and are sent to it once each, with Cache-Control: ${caching}`, async () => {
      const [workers, sent] = [new Set(), []];
      watch(Worker.prototype, 'postMessage', (worker, _, { picture }) => {
        workers.add(worker);
        if (picture) sent.push(picture);
      });
      const urls = [1, 2, 3].map(() => served(large, { headers: { 'cache-control': caching } }));
      const elements = urls.map((src) => html('').appendChild(create({ src, grid: 4, width: 40 })));
      expect(await Promise.all(elements.map(({ ready }) => ready))).to.eql([true, true, true]);
      expect([workers.size, sent.length]).to.eql([1, 3]);
      for (const element of elements) expect(colorAt(await frameOf(element), 20, 16)).to.eql([...RED, 255]);
      for (const url of urls) expect(await requestsFor(url)).to.have.length(1);
    });
  }

  itInChromium('give an error when they are cut short', async () => {
    const bytes = bytesOf(red.toDataURL('image/jpeg'));
    const element = create({ src: urlOf(bytes.slice(0, bytes.length >> 1), 'image/jpeg') });
    const errors = record(element, 'error');
    expect(await html('').appendChild(element).ready).to.be.false;
    await until(() => errors.length);
    expect(errors[0].detail.message).to.contain('damaged');
  });
});
