// On WebGL2 all elements draw on one canvas. Firefox reads all of it back for each copy, so copies must be few and small.
import { expect } from '@open-wc/testing';
import { html, rendered, screenshot } from '../support/browser.js';
import { create } from '../support/element.js';
import { solid } from '../support/pictures.js';
import { colorAt } from '../support/pixels.js';
import { watch } from '../support/spy.js';

const COLORS = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 255, 0, 255],
];

describe('the shared WebGL canvas', () => {
  let elements;
  /** The width of the canvas at each copy out of it. */
  let copies: number[];

  beforeEach(async () => {
    elements = [40, 40, 400].map((width, at) =>
      create({ src: solid(4, 1, `rgb(${COLORS[at].slice(0, 3)})`), width, bleed: 0, backend: 'webgl2' }),
    );
    html('', 'display:flex;align-items:start').append(...elements);
    await Promise.all(elements.map(({ ready }) => ready));
    await rendered();
    copies = [];
    watch(CanvasRenderingContext2D.prototype, 'drawImage', (_context, _result, source) => {
      if (source.getContext?.('webgl2')) copies.push(source.width);
    });
  });

  /** Gives the copies of the last of some frames. */
  async function animate(...moving) {
    for (let frame = 0; frame < 12; frame++) {
      copies = [];
      await Promise.all(moving.map((element) => element.advance(1 / 60)));
    }
    return copies;
  }

  async function expectOwnColors() {
    const seen = await screenshot(elements[0].parentNode);
    expect([20, 60, 280].map((x) => colorAt(seen, x, 5))).to.eql(COLORS);
  }

  it('is only as large as the elements that move', async () => {
    expect(await animate(elements[0], elements[1])).to.eql([40, 40]);
    await expectOwnColors();
  });

  it('is not copied while one element moves, and passes from one to the next', async () => {
    for (const element of [elements[0], elements[2], elements[1]]) {
      expect(await animate(element)).to.be.empty;
      await expectOwnColors();
    }
  });
});
