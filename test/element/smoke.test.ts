// The main job, in every browser: a picture becomes blocks, and the mouse stirs them.
import { expect } from '@open-wc/testing';
import {
  BLUE,
  colorSeen,
  html,
  moveMouse,
  parkMouseAndSettle,
  pointOf,
  rendered,
  screenshot,
  until,
} from '../support/browser.js';
import { mount, onBothBackends } from '../support/element.js';
import { confetti, confettiAt } from '../support/pictures.js';
import { colorAt, difference, frameOf } from '../support/pixels.js';
import { openPage, SCRIPT, served } from '../support/served.js';

function expectConfetti(pixels: ImageData, cells: number, side = pixels.width) {
  for (let cell = 0; cell < cells * cells; cell++) {
    const [x, y] = [cell % cells, Math.floor(cell / cells)];
    const seen = colorAt(pixels, ((x + 0.5) * side) / cells, ((y + 0.5) * side) / cells);
    confettiAt(x, y).forEach((channel, at) => expect(seen[at], `cell ${x}, ${y}`).to.be.closeTo(channel, 1));
  }
}

onBothBackends('the main job', (backend) => {
  it('turns a picture into blocks of its own colours, from one script and one tag', async () => {
    const { frame, element } = await openPage(`<body style="margin:0">${SCRIPT}
      <pixel-blocks src="${served(confetti(8, 8))}" backend="${backend}" grid="8" width="96" effect="none"></pixel-blocks>`);
    expect(await element.ready).to.be.true;
    expect(element.currentBackend).to.equal(backend);
    expect(element.stats.blocks).to.equal(64);
    expectConfetti(await screenshot(frame), 8, 96);
  });

  it('still shows after it is moved', async () => {
    const element = await mount({ src: confetti(8, 8), grid: 8, width: 64 });
    expectConfetti(await screenshot(element), 8);
    html('').append(element);
    expectConfetti(await screenshot(element), 8);
  });

  it('leaves the page drawing when it is removed in mid-motion', async () => {
    const { frame, page, element } = await openPage(`${SCRIPT}
      <pixel-blocks src="${served(confetti(8, 8))}" backend="${backend}" width="96" effect="wave"></pixel-blocks>`);
    await until(() => element.stats.frames > 10);
    element.remove();
    await rendered(10);
    page.document.body.style.background = 'blue';
    expect(await colorSeen(frame)).to.eql(BLUE);
  });

  it('follows a sweep of the mouse, and is the picture again once it has left', async () => {
    const element = await mount({
      src: confetti(12, 12),
      grid: 12,
      width: 96,
      paused: null,
      'magnet-return': 0.2,
    });
    const rest = await screenshot(element);
    expectConfetti(rest, 12);
    for (const across of [0.1, 0.3, 0.5]) await moveMouse(...pointOf(element, across));
    await until(async () => difference(await screenshot(element), rest).changed.length > 100);
    await parkMouseAndSettle(element);
    await until(async () => difference(await screenshot(element), rest).max === 0);
  });

  it('plays a timed effect to the picture', async () => {
    const element = await mount({ src: confetti(8, 8), grid: 8, width: 64, effect: 'assemble', duration: 1 });
    await element.advance(0.5);
    const midway = await frameOf(element);
    await element.advance(0.5);
    expectConfetti(await frameOf(element), 8);
    expect(difference(midway, await frameOf(element)).mean).to.be.above(10);
  });

  it('draws a child image, beside another element', async () => {
    const tag = `<pixel-blocks backend="${backend}" effect="none" grid="8" width="64"><img src="${confetti(8, 8)}" alt=""></pixel-blocks>`;
    for (const element of html(tag + tag).children) {
      expect(await element.ready).to.be.true;
      expectConfetti(await screenshot(element), 8);
    }
  });
});
