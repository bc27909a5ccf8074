// Pictures in a line of words, against the browser's own rendering of the same line.
import { expect } from '@open-wc/testing';
import { html, once, rendered, screenshot, until, warnings } from '../support/browser.js';
import { create, onBothBackends } from '../support/element.js';
import { picture, solid } from '../support/pictures.js';
import { colorAt, difference, frameOf } from '../support/pixels.js';
import { release, served } from '../support/served.js';

const RED = solid(16, 16, 'red');
const HALVES = picture(64, 32, (x) => (x < 32 ? [255, 0, 0] : [0, 0, 255]));
const emoji = (src: string, style = '') => `<img src="${src}" alt="" style="width:1em;${style}">`;

function headline(markup: string) {
  const element = create({ effect: 'dissolve', trigger: 'manual' });
  element.innerHTML = markup;
  const holder = html('', 'position:absolute;left:20px;top:20px;padding:12px;font:bold 40px sans-serif');
  holder.append(element);
  return { holder, element };
}

/** The number and the middle of the pixels that have about this colour. */
function patchOf(frame: ImageData, color: number[]) {
  let [count, sumX, sumY] = [0, 0, 0];
  for (let y = 0; y < frame.height; y++) {
    for (let x = 0; x < frame.width; x++) {
      const seen = colorAt(frame, x, y);
      if (color.some((value, at) => Math.abs(value - seen[at]) > 60)) continue;
      [count, sumX, sumY] = [count + 1, sumX + x, sumY + y];
    }
  }
  return { count, x: sumX / count, y: sumY / count };
}

/** The blocks, all but home, have a patch of each colour where the page has it. */
async function expectInPlace({ holder, element }, ...colors: number[][]) {
  expect(await element.ready).to.be.true;
  const plain = await screenshot(holder);
  element.progress = 1e-6;
  await element.advance(0);
  const [blocks, frame] = [await screenshot(holder), await frameOf(element)];
  for (const color of [...colors, [0, 0, 0]]) {
    const [wanted, seen] = [patchOf(plain, color), patchOf(blocks, color)];
    expect(wanted.count).to.be.above(200);
    for (const { count } of [seen, patchOf(frame, [...color, 255])])
      expect(count / wanted.count, `${color}`).to.be.closeTo(1, 0.15);
    expect(Math.hypot(seen.x - wanted.x, seen.y - wanted.y), `${color}`).to.be.below(1.5);
  }
}

onBothBackends('an emoji in a heading', () => {
  it('becomes blocks with the words, and leaves with them', async () => {
    const { holder, element } = headline(`Sale ${emoji(RED)}`);
    await expectInPlace({ holder, element }, [255, 0, 0]);
    expect(element.querySelector('img').offsetWidth).to.equal(40);
    element.progress = 1;
    await element.advance(0);
    expect((await screenshot(holder)).data.every((byte) => byte > 250)).to.be.true;
  });
});

describe('a picture among words', () => {
  for (const style of [
    'height:1em;object-fit:cover;object-position:30% 0;border-radius:50%',
    'height:2em;object-fit:contain;padding:4px 20px 9px 3px;border:5px solid transparent',
    'width:2em;vertical-align:top',
  ]) {
    it(`follows ${style}`, () =>
      expectInPlace(headline(`${emoji(HALVES, style)} Sale`), [255, 0, 0], [0, 0, 255]));
  }

  it('may be an SVG with no size of its own, as emoji are', () => {
    const svg =
      '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 36 36"><circle cx="18" cy="18" r="18" fill="red"/></svg>';
    const src = served(svg, { type: 'image/svg+xml' });
    return expectInPlace(headline(`Sale ${emoji(src, 'height:1em')}`), [255, 0, 0]);
  });

  it('may be a canvas', async () => {
    const line = headline('Sale <canvas width="30" height="30"></canvas>');
    const context = line.element.querySelector('canvas').getContext('2d');
    Object.assign(context, { fillStyle: 'blue' }).fillRect(0, 0, 30, 30);
    await expectInPlace(line, [0, 0, 255]);
  });

  it('may be a video, or its poster', async () => {
    const video = (more: string) =>
      `<video src="/test/sources/files/red-blue.webm" width="40" ${more}></video>`;
    const line = headline(`Sale ${video('preload="auto"')} ${video(`poster="${solid(8, 8, 'lime')}"`)}`);
    await line.element.ready;
    await until(async () => patchOf(await frameOf(line.element), [255, 0, 0, 255]).count);
    await expectInPlace(line, [255, 0, 0], [0, 255, 0]);
  });

  it('is waited for, and followed to a new file', async () => {
    const src = served(RED, { isGated: true });
    const line = headline(`Big ${emoji(src)} sale`);
    await rendered(5);
    expect(line.element.matches(':state(ready)')).to.be.false;
    await release(src);
    await expectInPlace(line, [255, 0, 0]);
    line.element.querySelector('img').src = served(solid(16, 16, 'blue'));
    await once(line.element, 'load');
    await until(async () => patchOf(await frameOf(line.element), [0, 0, 255, 255]).count > 1400);
  });

  it('is left out if it is broken or hidden', async () => {
    const hidden = ['display:none', 'visibility:hidden', 'opacity:0'].map((style) => emoji(RED, style));
    const { element } = headline(`Sale ${emoji('data:,')}${hidden.join('')}`);
    expect(await element.ready).to.be.true;
    const frame = await frameOf(element);
    expect([patchOf(frame, [255, 0, 0, 255]).count, warnings]).to.eql([0, []]);
    expect(patchOf(frame, [0, 0, 0, 255]).count).to.be.above(200);
  });

  it('is read from another origin that allows it, without a crossorigin attribute', () =>
    expectInPlace(
      headline(`Sale ${emoji(served(RED, { isCrossOrigin: true, cors: 'anonymous' }))}`),
      [255, 0, 0],
    ));

  it('keeps the text plain if it may not be read', async () => {
    const markup = `Sale ${emoji(served(RED, { isCrossOrigin: true }))}`;
    const { holder, element } = headline(markup);
    expect((await once(element, 'fallback')).detail.code).to.equal('cors');
    const seen = await screenshot(holder);
    element.replaceWith(...element.childNodes);
    expect(patchOf(seen, [255, 0, 0]).count).to.equal(1600);
    expect(difference(seen, await screenshot(holder)).max).to.equal(0);
  });
});
