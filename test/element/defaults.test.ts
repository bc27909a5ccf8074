// What a visitor sees of an element with no settings for testing: it runs on the page's clock, with shadows and
// automatic quality, under a real mouse. Only screenshots are judged.
import { expect } from '@open-wc/testing';
import {
  html,
  moveMouse,
  once,
  parkMouse,
  pointOf,
  screenshot,
  until,
  warnings,
} from '../support/browser.js';
import { onBothBackends } from '../support/element.js';
import { colorAt, difference } from '../support/pixels.js';

const [PHOTO, OTHER_PHOTO] = ['photo.jpg', 'cat.jpg'].map((name) => `/demo/public/art/${name}`);
const [WIDTH, HEIGHT, MARGIN] = [240, 160, 40];
const STAGE = `position:absolute;left:20px;top:20px;padding:${MARGIN}px;width:${WIDTH}px;height:${HEIGHT}px;line-height:0`;
/** Mean differences from the plain picture and its margin, out of 255. At half the resolution it is about 1.8. */
const [SHARP, BROKEN_UP] = [0.5, 5];

async function plainly(src: string, style = '') {
  const holder = html(`<img src="${src}" width="${WIDTH}" style="${style}">`, STAGE);
  await holder.firstChild.decode();
  const seen = await screenshot(holder);
  holder.remove();
  return seen;
}

/** Gives the first screenshot that meets a condition. */
async function untilSeen(holder: Element, condition: (seen: ImageData) => boolean) {
  let seen: ImageData;
  await until(async () => condition((seen = await screenshot(holder))));
  return seen;
}

const isLike = (picture: ImageData) => (seen: ImageData) => difference(seen, picture).mean < SHARP;

/** The number of pixels in the white margin that have a colour of this kind. */
function countInMargin(seen: ImageData, isOfKind: (color: number[]) => boolean) {
  let count = 0;
  for (let y = 0; y < seen.height; y++) {
    for (let x = 0; x < seen.width; x++) {
      const isInBox = x >= MARGIN && x < MARGIN + WIDTH && y >= MARGIN && y < MARGIN + HEIGHT;
      if (!isInBox && isOfKind(colorAt(seen, x, y).slice(0, 3))) count++;
    }
  }
  return count;
}

// The photo is brown all round its edge, so its blocks have colour, and a shadow on the white page has next to none.
const saturationOf = (color: number[]) => Math.max(...color) - Math.min(...color);
const blocksOutside = (seen: ImageData) => countInMargin(seen, (color) => saturationOf(color) > 40);
const shadowOutside = (seen: ImageData) =>
  countInMargin(seen, (color) => saturationOf(color) < 12 && color[1] > 110 && color[1] < 240);

onBothBackends('with its defaults', (backend) => {
  function stage(attributes: string, children = '') {
    const tag = `<pixel-blocks backend="${backend}" width="${WIDTH}" ${attributes}>${children}</pixel-blocks>`;
    const holder = html(tag, STAGE);
    return { holder, element: holder.firstChild };
  }

  afterEach(() => expect(warnings).to.eql([]));

  for (const [title, attributes, children] of [
    ['a src', `src="${PHOTO}" alt="Coffee"`],
    ['a child image', '', `<img src="${PHOTO}" alt="Coffee">`],
  ]) {
    it(`${title} is sharp, breaks into blocks with shadows under the mouse, and is sharp again`, async () => {
      const picture = await plainly(PHOTO);
      const { holder, element } = stage(attributes, children);
      await once(element, 'load');
      const atRest = await screenshot(holder);
      expect(difference(atRest, picture).mean).to.be.below(SHARP);
      expect([blocksOutside(atRest), shadowOutside(atRest)]).to.eql([0, 0]);

      // Near the bottom right corner, blocks are pushed out over the page, and the light casts shadows that way.
      await moveMouse(...pointOf(element, 0.9, 0.9));
      await moveMouse(...pointOf(element, 0.95, 0.93));
      await untilSeen(holder, (seen) => blocksOutside(seen) > 100 && shadowOutside(seen) > 100);
      expect(element.currentBackend).to.equal(backend);

      await parkMouse();
      await untilSeen(holder, (seen) => difference(seen, atRest).max <= 2);
    });
  }

  it('an intro builds the picture out of blocks, and ends sharp', async () => {
    const picture = await plainly(PHOTO);
    const { holder, element } = stage(`src="${PHOTO}" alt="Coffee" effect="assemble"`);
    const ended = once(element, 'ended');
    await untilSeen(holder, (seen) => blocksOutside(seen) > 100);
    await ended;
    await untilSeen(holder, isLike(picture));
  });

  it('a hover takes the picture away, and it comes back sharp when the mouse leaves', async () => {
    const picture = await plainly(PHOTO);
    const { holder, element } = stage(
      'effect="dissolve" trigger="hover"',
      `<img src="${PHOTO}" alt="Coffee">`,
    );
    await once(element, 'load');
    expect(difference(await screenshot(holder), picture).mean).to.be.below(SHARP);
    await moveMouse(...pointOf(element));
    await untilSeen(holder, (seen) => blocksOutside(seen) > 20);
    await untilSeen(holder, ({ data }) => data.every((byte) => byte > 250));
    await parkMouse();
    await untilSeen(holder, isLike(picture));
  });

  it('a slideshow goes by itself from one sharp picture, through blocks, to the next', async () => {
    const [first, second] = [
      await plainly(PHOTO),
      await plainly(OTHER_PHOTO, `height:${HEIGHT}px;object-fit:cover`),
    ];
    const slides = `<img src="${PHOTO}" alt="Coffee"><img src="${OTHER_PHOTO}" alt="A cat">`;
    const { holder, element } = stage('effect="hold morph" fit="cover" loop', slides);
    await once(element, 'load');
    await untilSeen(holder, isLike(first));
    await untilSeen(holder, (seen) =>
      [first, second].every((slide) => difference(seen, slide).mean > BROKEN_UP),
    );
    await untilSeen(holder, isLike(second));
    expect(element.currentIndex).to.equal(1);
  });
});
