// No frame is blank, doubled or shifted when blocks take over from the page's picture, or hand back to it.
import { expect } from '@open-wc/testing';
import { html, rendered, screenshot, until } from '../support/browser.js';
import { elementFor, onBothBackends, partOf, showsBlocks } from '../support/element.js';
import { picture } from '../support/pictures.js';
import { coverage, difference } from '../support/pixels.js';

/** Half-transparent, so that the picture and the blocks together would be darker than either. */
const GLASS = picture(90, 60, (x, y) => [2 * x, 3 * y, 60, 128]);
const AT_FRACTION = 'position:absolute;left:20.3px;top:20.6px;padding:10px;white-space:nowrap';
const SETTINGS = { effect: 'dissolve', trigger: 'manual', duration: 0.2, shadow: 0, quality: 'full' };
/** The blocks show, but have not visibly moved yet. */
const BARELY = 1e-5;

/** Each gives its element, and a function that tells whether the browser paints the page's own picture. */
const SUBJECTS = {
  'a marked image'() {
    const holder = html(`<img src="${GLASS}" alt="" data-pixel-blocks>`, AT_FRACTION);
    const image = holder.firstChild;
    const showsPicture = () => getComputedStyle(image).objectPosition === '50% 50%';
    return { holder, element: elementFor(image), showsPicture };
  },
  'child text'() {
    const style = `${AT_FRACTION};font:bold 40px sans-serif;color:#0048`;
    const holder = html('<pixel-blocks>Hello</pixel-blocks>', style);
    const element = holder.firstChild;
    const showsPicture = () => getComputedStyle(element.firstChild.assignedSlot.parentNode).opacity === '1';
    return { holder, element, showsPicture };
  },
};

/** The middle and the amount of what darkens the white page. Subpixel smoothing of text shifts red and blue, so green is read. */
function inkOf({ data, width, height }: ImageData) {
  const darkness = data.map((value, at) => (at % 4 === 3 ? 255 - data[at - 2] : value));
  return coverage(new ImageData(darkness, width, height));
}

/** Calls `look` in each frame just before it is painted, which is after every animation frame callback. */
function beforeEachPaint(look: () => void) {
  const probe = html('', 'position:fixed;height:1px');
  const observer = new ResizeObserver(look);
  observer.observe(probe);
  let request = 0;
  const tick = () => {
    probe.style.width = probe.style.width === '1px' ? '2px' : '1px';
    request = requestAnimationFrame(tick);
  };
  tick();
  return () => (cancelAnimationFrame(request), observer.disconnect());
}

onBothBackends('when blocks take over and hand back', (backend) => {
  for (const [name, make] of Object.entries(SUBJECTS)) {
    async function prepare() {
      const subject = make();
      Object.assign(subject.element, SETTINGS, { backend });
      expect(await subject.element.ready).to.be.true;
      await subject.element.advance(0);
      return subject;
    }

    it(`each frame shows either ${name} or its blocks, in one place`, async () => {
      const { element, showsPicture } = await prepare();
      const [frames, places] = [[], new Set()];
      const stop = beforeEachPaint(() => {
        frames.push(`${showsPicture() ? 'picture' : ''}${showsBlocks(element) ? 'blocks' : ''}`);
        if (showsBlocks(element))
          places.add(JSON.stringify(partOf(element, 'canvas').getBoundingClientRect()));
      });
      for (let round = 0; round < 2; round++) {
        await rendered(2);
        await element.play();
        await rendered(1);
        await element.reverse();
        await until(() => !showsBlocks(element));
      }
      await rendered(2);
      stop();
      const changes = frames.filter((frame, at) => frame !== frames[at - 1]);
      expect(changes).to.eql(['picture', 'blocks', 'picture', 'blocks', 'picture']);
      expect(places.size).to.equal(1);
    });

    it(`${name} looks the same before, in the first frame, in the last, and after`, async () => {
      const { holder, element } = await prepare();
      element.pause();
      const seenAt = async (progress: number) => {
        element.progress = progress;
        await element.advance(0);
        const seen = await screenshot(holder);
        expect(showsBlocks(element)).to.equal(progress > 0);
        return seen;
      };
      const [plain, first, middle, last, after] = [
        await seenAt(0),
        await seenAt(BARELY),
        await seenAt(0.5),
        await seenAt(BARELY),
        await seenAt(0),
      ];
      const ink = inkOf(plain);
      for (const { x, y, area } of [first, last].map(inkOf)) {
        expect(area / ink.area, 'the amount of ink').to.be.closeTo(1, 0.05);
        expect(Math.hypot(x - ink.x, y - ink.y), 'the shift in pixels').to.be.below(0.25);
      }
      expect(difference(first, plain).mean).to.be.below(1);
      expect(difference(middle, plain).mean).to.be.above(2);
      expect(difference(after, plain).max).to.equal(0);
    });
  }
});
