// What is hidden waits, what scrolls in any way is followed, and nothing optional holds the picture back.
import { expect } from '@open-wc/testing';
import {
  colorSeen,
  command,
  html,
  moveMouse,
  pointOf,
  RED,
  rendered,
  until,
  warnings,
} from '../support/browser.js';
import { create, record } from '../support/element.js';
import { gradient, solid } from '../support/pictures.js';
import { difference, frameOf } from '../support/pixels.js';
import { openPage, release, SCRIPT, served } from '../support/served.js';

const src = solid(60, 40, 'red');
const untilRed = (element) => until(async () => `${await colorSeen(element)}` === `${RED}`);

describe('an element that CSS hides', () => {
  for (const style of ['opacity:0', 'visibility:hidden']) {
    it(`draws nothing under ${style}, and plays its intro once it shows`, async () => {
      const holder = html(
        `<pixel-blocks src="${src}" effect="assemble magnet" duration="0.2"></pixel-blocks>`,
        style,
      );
      const element = holder.firstChild;
      await element.ready;
      const { frames } = element.stats;
      await moveMouse(...pointOf(element, 0.1, 0.1));
      await rendered(5);
      expect([element.progress, element.stats.frames]).to.eql([0, frames]);
      holder.style.cssText = '';
      await until(() => element.progress === 1);

      holder.style.cssText = style;
      element.reverse();
      await rendered(3);
      const { progress } = element;
      await rendered(5);
      expect(element.progress).to.equal(progress).and.to.be.above(0);
    });
  }
});

describe('trigger="scroll"', () => {
  const CONTENT = `<div style="height:400px"></div>
    <pixel-blocks src="${src}" effect="assemble" trigger="scroll" style="display:block"></pixel-blocks>
    <div style="height:600px"></div>`;

  for (const [title, markup, scroll] of [
    [
      'in a wrapper with overflow-x: hidden that its content spills out of',
      `<div style="overflow-x:hidden">${CONTENT}<footer style="translate:0 100px">End</footer></div>`,
      (page, top) => page.scrollTo(0, top),
    ],
    [
      'in a page that a script moves by a transform',
      `<style>html,body{height:100%;overflow:hidden}</style><main>${CONTENT}</main>`,
      (page, top) => (page.document.querySelector('main').style.translate = `0 ${-top}px`),
    ],
    [
      'in a fixed page that a transition moves after the scroll',
      `<body style="height:1040px"><main style="position:fixed;top:0;transition:translate .05s">${CONTENT}</main>`,
      (page, top) => {
        page.scrollTo(0, top);
        page.document.querySelector('main').style.translate = `0 ${-top}px`;
      },
    ],
  ]) {
    it(`follows the element across the view ${title}`, async () => {
      const { page, element } = await openPage(`<style>body{margin:0}</style>${SCRIPT}${markup}`);
      await element.ready;
      for (const share of [0.25, 0.75, 0]) {
        scroll(page, 100 + 340 * share);
        await until(() => Math.abs(element.progress - share) < 0.01);
      }
    });
  }
});

describe('orbit', () => {
  async function drag(element) {
    await element.ready;
    await moveMouse(...pointOf(element, 0.4));
    await command('down');
    await moveMouse(...pointOf(element, 0.7));
    await command('up');
    await rendered();
  }

  it('does nothing else with a drag: a slider and a link round it hear of none', async () => {
    const link = html('<a href="#dragged"></a>').firstChild;
    const element = link.appendChild(create({ src, width: 180, effect: 'none', orbit: '', alt: 'Red' }));
    const heard = record(link, 'pointerdown', 'mousedown', 'touchstart', 'click');
    await drag(element);
    expect([heard.map(({ type }) => type), location.hash]).to.eql([[], '']);
    expect(element.cameraYaw).to.be.above(20);
  });

  it('lets script read the view that was dragged to, and set another', async () => {
    const element = html('').appendChild(create({ src, width: 180, effect: 'none', orbit: '' }));
    const front = await frameOf(element);
    await drag(element);
    const twin = html('').appendChild(
      create({ src, width: 180, effect: 'none', 'camera-yaw': element.cameraYaw }),
    );
    expect(difference(await frameOf(element), await frameOf(twin)).max).to.equal(0);
    expect(difference(await frameOf(element), front).max).to.be.above(50);
    element.cameraYaw = 0;
    expect(difference(await frameOf(element), front).max).to.equal(0);
  });
});

describe('a file that never arrives', () => {
  it('holds no element back if it is a depth map, and is taken up when it does come', async () => {
    const map = served(gradient(8, 8), { isGated: true });
    const holder = html(
      `<pixel-blocks src="${src}" depth-map="${map}" effect="assemble" duration="0.1"></pixel-blocks>
      <pixel-blocks src="${src}" style="display:block;margin-top:800px"></pixel-blocks>`,
    );
    const [element, below] = holder.children;
    await until(() => below.matches(':state(ready)'));
    await untilRed(element);
    await until(() => element.progress === 1);
    const flat = await frameOf(element);
    await release(map);
    await until(async () => difference(await frameOf(element), flat).max > 0);
  });

  it("keeps an intro's picture hidden only for a moment", async () => {
    const shape = served('glTF', { isGated: true, extension: '.glb' });
    const element = html(
      `<pixel-blocks src="${src}" shape="${shape}" effect="assemble"></pixel-blocks>`,
    ).firstChild;
    await until(() => element.offsetWidth);
    await untilRed(element);
    expect(element.matches(':state(loading)')).to.be.true;
  });
});

describe('values as people write them', () => {
  it('are read as the shortcode and palette read them', () => {
    const { firstChild: element } = html(
      '<pixel-blocks controls="no" paused="0" key-color="ffffff" width="auto"></pixel-blocks>',
    );
    expect(element).to.include({ controls: false, paused: false, keyColor: '#ffffff', width: 0 });
    expect(warnings).to.eql([]);
  });

  it('give the same look as no value, if they are the default', async () => {
    const attributes = { src: '/demo/public/art/cat.jpg', width: 120, effect: 'none' };
    const defaults = { shape: 'cube', fit: 'auto', depth: 'auto', gap: 0, sampling: 'surface', look: 'auto' };
    const elements = [attributes, { ...attributes, ...defaults }].map((each) =>
      html('').appendChild(create(each)),
    );
    expect(difference(await frameOf(elements[0]), await frameOf(elements[1])).max).to.equal(0);
  });
});
