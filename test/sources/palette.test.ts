import { expect } from '@open-wc/testing';
import { applyPalette, framePainter } from '../../src/sources/palette/apply.js';
import { pickPalette } from '../../src/sources/palette/pick.js';
import { timeSlices } from '../../src/util/slices.js';

const SIDE = 64;
const BLACK = [0, 0, 0];
const WHITE = [255, 255, 255];
const GREENS = [
  [15, 56, 15],
  [48, 98, 48],
  [139, 172, 15],
  [155, 188, 15],
];
/** This grey is halfway from black to white in OKLab. */
const MIDDLE_GREY = [99, 99, 99];

/** A square of cells. A colour of three numbers is opaque. */
function picture(colorAt, side = SIDE) {
  const colors = new Uint8Array(4 * side * side).fill(255);
  for (let cell = 0; cell < side * side; cell++)
    colors.set(colorAt(cell % side, (cell / side) | 0), 4 * cell);
  return colors;
}
const rainbow = () => picture((x, y) => [4 * x, 4 * y, (x * y) % 256]);
const cellsOf = (colors) =>
  Array.from({ length: colors.length / 4 }, (_, at) => colors.slice(4 * at, 4 * at + 4).join());
const opaque = (color) => `${color},255`;
const shareOf = (color, cells) => cells.filter((cell) => cell === opaque(color)).length / cells.length;

async function applied(colors, palette, dither) {
  await applyPalette(colors, SIDE, palette, dither, async () => {});
  return cellsOf(colors);
}

describe('picking a palette', () => {
  it('gives as many different colours as asked for, and the same each time', () => {
    for (const count of [1, 4, 16, 256]) {
      const palette = pickPalette(rainbow(), count);
      expect(new Set(palette.map(String)).size).to.equal(count);
      expect(pickPalette(rainbow(), count)).to.eql(palette);
    }
  });

  it('gives fewer if there are fewer, darkest first, even a colour of one cell', () => {
    const colors = picture((x, y) => (x === 7 && y === 9 ? [200, 0, 0] : x < 100 ? WHITE : BLACK), 300);
    expect(pickPalette(colors, 8)).to.eql([BLACK, [200, 0, 0], WHITE]);
    expect(pickPalette(new Uint8Array(400), 8)).to.eql([]);
  });

  it('sees through alpha, and ignores faint cells', () => {
    const colors = picture((x) => (x % 2 ? [0, 160, 0, 160] : [100, 0, 0, 100]));
    expect(pickPalette(colors, 4)).to.eql([[0, 255, 0]]);
  });

  it("keeps a logo's flat colours exact despite its soft edge", () => {
    const ink = [200, 30, 60];
    const edge = (y) => ink.map((channel) => channel + ((255 - channel) * y) / SIDE);
    const logo = picture((x, y) => (x < 20 ? ink : x < 24 ? edge(y) : WHITE));
    expect(pickPalette(logo, 2)).to.eql([ink, WHITE]);
  });

  it('finds a small accent among many greys, and both colours of fine stripes', () => {
    const greys = picture((x, y) => (x < 8 && y < 8 ? [255, 0, 0] : Array(3).fill(60 + 2 * x)));
    expect(pickPalette(greys, 4)).to.deep.include([255, 0, 0]);
    const stripes = picture((x, y) => (x % 2 ? [255, y >> 6, 0] : [0, y >> 6, 255]), 256);
    expect(pickPalette(stripes, 2).map(([red]) => red)).to.eql([0, 255]);
  });
});

describe('applying a palette', () => {
  for (const dither of ['none', 'ordered', 'diffuse']) {
    it(`leaves only its colours, with dither ${dither}`, async () => {
      expect([...new Set(await applied(rainbow(), GREENS, dither))]).to.have.members(GREENS.map(opaque));
    });

    it(`keeps a picture that has only its colours, with dither ${dither}`, async () => {
      const colors = picture((x, y) => GREENS[(x * y + (x >> 3)) % 4]);
      expect(await applied(colors.slice(), GREENS, dither)).to.eql(cellsOf(colors));
    });

    it(`drops cells under half alpha and makes the rest opaque, with dither ${dither}`, async () => {
      const fading = picture((x) => Array(4).fill(96 + x));
      const expected = picture((x) => (96 + x < 128 ? [0, 0, 0, 0] : WHITE));
      expect(await applied(fading, [BLACK, WHITE], dither)).to.eql(cellsOf(expected));
    });
  }

  it('goes by how near colours look, not by their bytes', async () => {
    const greys = picture((x) => Array(3).fill(x < 32 ? 95 : 103));
    const expected = picture((x) => (x < 32 ? BLACK : WHITE));
    expect(await applied(greys, [BLACK, WHITE], 'none')).to.eql(cellsOf(expected));
  });

  for (const dither of ['ordered', 'diffuse']) {
    it(`mixes a tone that it lacks, evenly, with dither ${dither}`, async () => {
      const cells = await applied(
        picture(() => MIDDLE_GREY),
        [BLACK, WHITE],
        dither,
      );
      for (let start = 0; start < cells.length; start += 4 * SIDE) {
        expect(shareOf(WHITE, cells.slice(start, start + 4 * SIDE))).to.be.closeTo(0.5, 0.03);
      }
    });
  }

  it('does not smear what is beyond its reach over the rest', async () => {
    for (const beyond of [WHITE, BLACK, [255, 0, 255]]) {
      const cells = await applied(
        picture((_, y) => (y < 32 ? beyond : GREENS[1])),
        GREENS,
        'diffuse',
      );
      expect(shareOf(GREENS[1], cells.slice(33 * SIDE))).to.equal(1);
    }
  });

  it('changes nothing if it is empty', async () => {
    expect(await applied(rainbow(), [], 'diffuse')).to.eql(cellsOf(rainbow()));
  });

  it('stops when aborted', async () => {
    const controller = new AbortController();
    const result = applyPalette(rainbow(), SIDE, GREENS, 'none', timeSlices(controller.signal));
    controller.abort();
    expect((await result.catch((error) => error)).name).to.equal('AbortError');
  });

  for (const dither of ['none', 'ordered']) {
    it(`changes only the cells that change between frames, with dither ${dither}`, async () => {
      const paint = framePainter(GREENS, dither);
      const [first, second] = [rainbow(), rainbow().fill(255, 0, 4 * SIDE)];
      paint(first, SIDE);
      paint(second, SIDE);
      expect(cellsOf(first)).to.eql(await applied(rainbow(), GREENS, dither));
      expect(shareOf(GREENS[3], cellsOf(second).slice(0, SIDE))).to.equal(1);
      expect(cellsOf(second).slice(SIDE)).to.eql(cellsOf(first).slice(SIDE));
    });
  }
});
