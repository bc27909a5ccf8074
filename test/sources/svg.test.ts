import { expect } from '@open-wc/testing';
import { BLUE, html, itInChromium, RED, rendered, until } from '../support/browser.js';
import { create, onBothBackends, record } from '../support/element.js';
import { colorAt, coverage, frameOf } from '../support/pixels.js';
import { served } from '../support/served.js';

const BLOCKS = { grid: 8, width: 64, effect: 'none', rest: 'blocks', paused: null };
const SQUARE = '<rect width="8" height="8" fill="red"/>';
const FADES_IN = `<style>rect { animation: in 0.3s } @keyframes in { from { opacity: 0 } }</style>${SQUARE}`;
const BLINKS = `<style>rect { animation: blink 0.6s step-end infinite } @keyframes blink { 50% { fill: blue } }</style>${SQUARE}`;
const BLINKS_BY_SMIL =
  '<rect width="8" height="8"><animate attributeName="fill" values="red;blue" calcMode="discrete" dur="0.6s" repeatCount="indefinite"/></rect>';

const svg = (body, options = {}) =>
  served(`<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8" viewBox="0 0 8 8">${body}</svg>`, {
    type: 'image/svg+xml',
    ...options,
  });
const show = (src, attributes = {}) =>
  html('').appendChild(
    Object.assign(create({ ...BLOCKS, ...attributes }), { innerHTML: `<img src="${src}" alt="">` }),
  );
const untilBlocksAre = (element, color) =>
  until(async () => `${colorAt(await frameOf(element), 32, 32)}` === `${[...color, 255]}`);

onBothBackends('the blocks of an animated SVG', () => {
  async function expectToBlink(body) {
    const element = show(svg(body));
    expect(await element.ready).to.be.true;
    for (const color of [RED, BLUE, RED]) await untilBlocksAre(element, color);
  }

  it('follow a CSS animation', () => expectToBlink(BLINKS));

  // Firefox can't draw such an animation on a canvas, so the picture stays plain there.
  itInChromium('follow an <animate> element', () => expectToBlink(BLINKS_BY_SMIL));

  it("are sharp at the display's resolution", async () => {
    const element = show(
      svg(
        `<style>circle { fill: red; animation: in 0.1s } @keyframes in { from { fill: blue } }</style><circle cx="4" cy="4" r="3"/>`,
      ),
      {
        look: 'photo',
      },
    );
    await untilBlocksAre(element, RED);
    const frame = await frameOf(element);
    expect(coverage(frame).area).to.be.closeTo(Math.PI * 24 ** 2, 40);
    const edge = frame.data.filter((value, at) => at % 4 === 3 && value > 8 && value < 247);
    expect(edge.length).to.be.below(1.5 * 2 * Math.PI * 24);
  });
});

for (const caching of ['max-age=3600', 'no-store']) {
  describe(`an SVG with Cache-Control: ${caching}`, () => {
    const headers = { 'cache-control': caching };

    it('shows in blocks when it has faded in', () => untilBlocksAre(show(svg(FADES_IN, { headers })), RED));

    it('is not drawn again if it is static', async () => {
      const element = show(svg(SQUARE, { headers }));
      await untilBlocksAre(element, RED);
      await rendered();
      const { frames } = element.stats;
      await rendered(5);
      expect(element.stats.frames).to.equal(frames);
    });
  });
}

describe('an animated SVG from another origin', () => {
  it('stays a plain picture without crossorigin, with an event that names the fix', async () => {
    const element = show(svg(BLINKS, { isCrossOrigin: true, cors: 'anonymous' }));
    const events = record(element, 'fallback');
    expect(await element.ready).to.be.false;
    await until(() => events.length);
    expect(events[0].detail.message).to.include('crossorigin');
  });
});
