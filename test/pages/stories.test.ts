// The recipes of docs/stories.md, each pasted into an empty page.
import { expect } from '@open-wc/testing';
import { executeServerCommand } from '@web/test-runner-commands';
import {
  click,
  command,
  moveMouse,
  pointOf,
  press,
  rendered,
  screenshot,
  until,
  warnings,
} from '../support/browser.js';
import { difference, frameOf } from '../support/pixels.js';
import { openPage, served } from '../support/served.js';

const manual = await (await fetch('/docs/stories.md')).text();
const SCRIPT = '<script type="module" src="/dist/web/pixel-blocks.js"></script>';
const codeOf = (title, language) =>
  new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(manual.slice(manual.indexOf(`## ${title}\n`)))[1];

async function openRecipe(title, options) {
  const opened = await openPage(SCRIPT + codeOf(title, 'html'), options);
  // A lower resolution would make frames that can't be compared.
  opened.element.quality = 'full';
  expect(await opened.element.ready).to.be.true;
  const pointAt = (across, down) => {
    const [[x, y], { left, top }] = [
      pointOf(opened.element, across, down),
      opened.frame.getBoundingClientRect(),
    ];
    return [x + left, y + top];
  };
  return { ...opened, pointAt };
}

describe('the stories of the manual', () => {
  afterEach(() => expect(warnings).to.eql([]));

  it('scroll from a photo through a headline to a model, and end there', async () => {
    const { page, element } = await openRecipe('Pinned story');
    element.pause();
    for (const [windows, index] of [
      [1.5, 1],
      [3, 2],
    ]) {
      page.scrollTo(0, 8 + page.innerHeight * windows);
      await until(() => element.currentIndex === index);
      expect(element.getBoundingClientRect().top).to.equal(0);
    }
    await element.advance(0);
    expect([element.progress, element.stats.blocks > 300]).to.eql([1, true]);
  });

  it('give a carousel whose blocks follow a swipe, with captions, keys and links', async () => {
    const { page, frame, element, pointAt } = await openRecipe('Carousel');
    const caption = () =>
      [...element.querySelectorAll('figcaption')].filter((each) =>
        each.checkVisibility({ visibilityProperty: true }),
      );
    await until(() => page.getComputedStyle(caption()[0]).position === 'absolute');
    const first = await screenshot(frame);
    expect(caption().map(({ textContent }) => textContent)).to.eql(['Rome, three nights']);

    await moveMouse(...pointAt(0.8, 0.3));
    await command('down');
    for (const across of [0.7, 0.4]) await moveMouse(...pointAt(across, 0.3));
    await element.advance(3);
    const held = await frameOf(element);
    await element.advance(3);
    expect(difference(await frameOf(element), held).max).to.equal(0);
    const { mean, changed } = difference(await screenshot(frame), first);
    expect(mean).to.be.above(10);
    // The finger has not come this far, so blocks that are at home still show the first picture.
    expect(changed.filter(({ x, y }) => x > 12 && x < 60 && y > 12 && y < 60).length).to.be.below(20);
    await moveMouse(...pointAt(0.75, 0.3));
    await command('up');
    await element.advance(3);
    expect([element.currentIndex, page.location.hash]).to.eql([0, '']);

    await moveMouse(...pointAt(0.8, 0.3));
    await command('down');
    for (const across of [0.7, 0.4]) await moveMouse(...pointAt(across, 0.3));
    await command('up');
    await element.advance(3);
    await rendered();
    expect(caption().map(({ textContent }) => textContent)).to.eql(['The Namib, one week']);

    element.querySelectorAll('a')[1].focus();
    await press('ArrowRight');
    await element.advance(3);
    await click(...pointAt(0.5, 0.3));
    expect([element.currentIndex, page.location.hash]).to.eql([2, '#lakes']);
  });

  it('give a clock', async () => {
    let tick;
    const { page, element } = await openRecipe('Clock', {
      prepare: (page) => (page.setInterval = (run) => (tick = run)),
    });
    const frames = [];
    for (const time of ['12:34:58', '12:34:59']) {
      page.Date.prototype.toLocaleTimeString = () => time;
      tick();
      await element.advance(1);
      frames.push(await frameOf(element));
    }
    const { changed } = difference(...frames);
    expect(Math.min(...changed.map(({ x }) => x))).to.be.within(frames[0].width * 0.8, frames[0].width);
  });

  it('give a scratch card that opens at 60%, on a link that then clicks', async () => {
    const { page, element, pointAt } = await openRecipe('Scratch card');
    const shares = [];
    element.addEventListener('erase', ({ detail }) => shares.push(detail.erased));
    for (const down of [0.15, 0.45, 0.75]) {
      for (const across of [0.05, 0.95]) {
        await moveMouse(...pointAt(across, down));
        await element.advance(0.02);
      }
    }
    await until(() => element.erased === 1);
    expect(shares.filter((share) => share >= 0.6)).to.have.length(2);
    await click(...pointAt(0.5, 0.5));
    expect(page.location.hash).to.equal('#claim');
  });

  it('give a cover that moves to music', async () => {
    const title = 'A cover that moves to music';
    const shader = await executeServerCommand('translate', codeOf(title, 'wgsl'));
    const url = served(`export default ${JSON.stringify(shader)}`, { type: 'text/javascript' });
    const { page, frame, element } = await openPage(`${SCRIPT}<audio loop></audio>
      <pixel-blocks src="city.jpg" width="200" effect="spectrum" quality="full"></pixel-blocks>
      <script type="module">${codeOf(title, 'js').replace('./spectrum.wgsl.js', url)}</script>`);
    await until(() => element.effect === 'spectrum');
    const silent = await frameOf(element);
    await click(...pointOf(frame, 0.9, 0.9));
    await Object.assign(page.document.querySelector('audio'), { src: URL.createObjectURL(buzz()) }).play();
    await until(async () => difference(await frameOf(element), silent).mean > 2);
  });
});

/** A second of a saw-tooth tone, as an 8-bit WAV file. */
function buzz() {
  const samples = new Uint8Array(44_100).map((_, at) => at * 3);
  const format = new Uint32Array([16, 0x10001, 44_100, 44_100, 0x80001]);
  const lengthOf = (bytes) => new Uint32Array([bytes]);
  return new Blob(['RIFF', lengthOf(36 + 44_100), 'WAVEfmt ', format, 'data', lengthOf(44_100), samples]);
}
