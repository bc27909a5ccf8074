// On a Display P3 screen, blocks have the colours that the page's own picture has. Colours here are P3 bytes.
import { expect } from '@open-wc/testing';
import { disintegrate } from '../../dist/esm/dom.js';
import {
  afterThisTest,
  colorSeen,
  devtools,
  html,
  isChromium,
  itInChromium,
  rendered,
  until,
} from '../support/browser.js';
import { covers, showBlocksOf } from '../dom/support.js';
import { mount, onBothBackends } from '../support/element.js';
import { boxGlb } from '../support/glb.js';
import { canvasOf, solid } from '../support/pictures.js';
import { override, watch } from '../support/spy.js';

// The element chooses its colour space once, so the screen is P3 for this whole file.
if (isChromium) {
  await devtools('Emulation.setEmulatedMedia', { features: [{ name: 'color-gamut', value: 'p3' }] });
  after(() => devtools('Emulation.setEmulatedMedia', { features: [] }));
} else {
  const ask = matchMedia;
  window.matchMedia = (query) => ask(query.replace('color-gamut: p3', 'color-gamut: srgb'));
}

/** Both are outside sRGB. */
const [P3_GREEN, P3_RED] = [
  [20, 240, 30],
  [250, 10, 20],
];
const BRICK = [204, 68, 34];
const cssOf = (bytes) => `color(display-p3 ${bytes.map((byte) => byte / 255).join(' ')})`;
const SHOWN = { rest: 'blocks', effect: 'none', width: 64, height: 64, grid: 8, bleed: 0 };

function p3Context(width, height) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return canvas.getContext('2d', { colorSpace: 'display-p3', willReadFrequently: true });
}

/** A P3 canvas whose left and right halves have these CSS colours. */
function halves(left, right = left) {
  const context = p3Context(64, 64);
  Object.assign(context, { fillStyle: left }).fillRect(0, 0, 32, 64);
  Object.assign(context, { fillStyle: right }).fillRect(32, 0, 32, 64);
  return context.canvas;
}

/** The colour and the alpha at a share of the way across a canvas. */
function colorOf(canvas, across = 0.25) {
  const context = p3Context(canvas.width, canvas.height);
  context.drawImage(canvas, 0, 0);
  return [...context.getImageData(across * canvas.width, canvas.height / 2, 1, 1).data];
}

/** Reads the canvas that the page shows, in the task that draws it, as a GPU canvas is cleared after that. */
async function shownColor(element, across?) {
  const drawing = element.advance(0);
  const color = colorOf(element.shadowRoot.querySelector('canvas'), across);
  await drawing;
  return color;
}

function expectColor(seen, wanted, tolerance = 1) {
  for (const [at, byte] of wanted.entries())
    expect(seen[at], `${seen} for ${wanted}`).to.be.closeTo(byte, tolerance);
}

onBothBackends('on a P3 screen', (backend) => {
  const photo = () => halves(cssOf(P3_GREEN), cssOf(P3_RED));

  for (const look of ['photo', 'pixel']) {
    itInChromium(`a P3 picture keeps its colours in the ${look} look, flat and as blocks`, async () => {
      const element = await mount({ ...SHOWN, look, src: photo().toDataURL() });
      expectColor(await shownColor(element), P3_GREEN);
      element.setOffsets(new Float32Array(8 * 8 * 3));
      expectColor(await shownColor(element, 0.8), P3_RED, 2);
      expectColor(colorOf(await createImageBitmap(await element.toBlob())), P3_GREEN, 2);
    });

    it(`an sRGB picture looks as the page shows it, in the ${look} look`, async () => {
      const element = await mount({ ...SHOWN, look, src: solid(8, 8, `rgb(${BRICK})`) });
      expectColor(await colorSeen(element), BRICK, 2);
    });
  }

  itInChromium('a live P3 canvas keeps its colours', async () => {
    expectColor(await shownColor(await mount({ ...SHOWN, look: 'pixel' }, { source: photo() })), P3_GREEN);
  });

  itInChromium('an element that leaves keeps its P3 colour', async () => {
    const box = html('', `width:64px;height:64px;background:${cssOf(P3_GREEN)}`);
    const leaving = disintegrate(box, { backend, paused: true, bleed: 0 });
    await showBlocksOf(leaving, box);
    expectColor(await shownColor(covers()[0].querySelector('pixel-blocks'), 0.5), P3_GREEN, 2);
    leaving.cancel();
    await leaving;
  });

  if (backend === 'webgl2') {
    itInChromium('a P3 photo keeps its colours where WebGL has no unpackColorSpace', async () => {
      const { prototype } = WebGL2RenderingContext;
      const property = Object.getOwnPropertyDescriptor(prototype, 'unpackColorSpace');
      delete prototype.unpackColorSpace;
      afterThisTest(() => Object.defineProperty(prototype, 'unpackColorSpace', property));
      const src = halves(cssOf(P3_GREEN), 'rgb(255 255 255 / 0.5)').toDataURL();
      const element = await mount({ ...SHOWN, look: 'photo', src });
      expectColor(await shownColor(element), P3_GREEN);
      expectColor(await shownColor(element, 0.75), [255, 255, 255, 128]);
    });

    itInChromium('a playing video keeps its colours where WebGL takes it as sRGB', async () => {
      const { prototype } = WebGL2RenderingContext;
      const property = Object.getOwnPropertyDescriptor(prototype, 'unpackColorSpace');
      delete prototype.unpackColorSpace;
      afterThisTest(() => Object.defineProperty(prototype, 'unpackColorSpace', property));
      override(
        prototype,
        'texImage2D',
        (original) =>
          function (...parameters) {
            property.set.call(this, 'srgb');
            original.apply(this, parameters);
            property.set.call(this, 'display-p3');
          },
      );
      const element = await mount({ ...SHOWN, look: 'photo', src: '/test/sources/files/bars.webm' });
      const paused = await shownColor(element, 0.72);
      let canvases = 0;
      watch(
        prototype,
        'texSubImage2D',
        (_gl, _result, ...given) => (canvases += given.at(-1) instanceof Uint8ClampedArray),
      );
      element.paused = false;
      await until(async () => ((canvases = 0), await rendered(), await element.advance(0), !canvases));
      expect(paused[0] - paused[2], 'the red bar').to.be.above(100);
      expectColor(await shownColor(element, 0.72), paused.slice(0, 3), 3);
    });
  }

  it('a model has its sRGB colour', async () => {
    const color = [...BRICK.map((byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4), 1];
    const source = boxGlb({ color, size: [1, 1, 0.01] });
    const element = await mount({ ...SHOWN, look: 'pixel', grid: 48, spin: 0 }, { source });
    expectColor(await colorSeen(element), BRICK, 2);
  });

  for (const kind of ['still', 'live']) {
    const sourceOf = (canvas) => (kind === 'live' ? canvas : createImageBitmap(canvas));

    itInChromium(`a palette gives a ${kind} picture its sRGB and P3 colours`, async () => {
      const palette = `#c42 ${cssOf(P3_GREEN)} #00f`;
      const source = await sourceOf(halves('#0f0', 'red'));
      const element = await mount({ ...SHOWN, look: 'pixel', palette }, { source });
      expectColor(await shownColor(element), P3_GREEN);
      expectColor(await shownColor(element, 0.75), colorOf(halves('#c42')));
    });

    itInChromium(`key-color leaves its colour out of a ${kind} sRGB picture`, async () => {
      const canvas = canvasOf(64, 64, (x) => (x < 32 ? [0, 255, 0] : BRICK));
      const keyed = { ...SHOWN, look: 'pixel', 'key-color': 'lime', 'key-tolerance': 0 };
      const element = await mount(keyed, { source: await sourceOf(canvas) });
      expect([(await shownColor(element))[3], (await shownColor(element, 0.75))[3]]).to.eql([0, 255]);
    });
  }
});

describe('on a P3 screen, a lone element on WebGL2', () => {
  itInChromium("shows P3 colours on the context's own canvas", async () => {
    const src = halves(cssOf(P3_GREEN)).toDataURL();
    const element = await mount({ ...SHOWN, backend: 'webgl2', look: 'photo', src });
    expectColor(await shownColor(element), P3_GREEN);
    expect(element.shadowRoot.querySelector('canvas').getContext('webgl2')).to.exist;
  });
});
