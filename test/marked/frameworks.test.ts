// A framework owns the images, and must never find the tree other than it left it.
import { expect } from '@open-wc/testing';
import * as Vue from 'vue/dist/vue.runtime.esm-browser.js';
import * as React from '/react.js';
import { afterThisTest, html, rendered, screenshot, until, warnings } from '../support/browser.js';
import { elementFor, showsBlocks } from '../support/element.js';
import { solid } from '../support/pictures.js';
import { colorAt } from '../support/pixels.js';
import { override } from '../support/spy.js';
import { showBlocks } from './support.js';

const COLORS = { r: [255, 0, 0], g: [0, 255, 0], b: [0, 0, 255], k: [0, 0, 0] };
const SOURCES = Object.fromEntries(
  Object.entries(COLORS).map(([key, color]) => [key, solid(20, 20, `rgb(${color})`)]),
);
/** Each letter is an image, and the dash is a caption. The steps add, remove, reorder, empty and fill the list. */
const [FIRST, ...STEPS] = ['rg', 'b-rg', 'gr-b', 'gkb', 'bg', '', 'kr'];

/** `h` makes a virtual node, in React or in Vue. */
function gallery(h, keys: string, rest: string) {
  const marks = { 'data-pixel-blocks': true, 'data-pixel-blocks-rest': rest, 'data-pixel-blocks-shadow': 0 };
  const items = [...keys].map((key) =>
    key === '-' ? h('b', { key }, key) : h('img', { key, alt: key, src: SOURCES[key], ...marks }),
  );
  return h('div', null, items);
}

function rendererOf(root, rest: string) {
  afterThisTest(() => root.unmount());
  return (keys: string) => React.flushSync(() => root.render(gallery(React.createElement, keys, rest)));
}

/** Each shows the first list in the holder, and gives a function that shows another. */
const APPS = {
  async 'React, in the client,'(holder: Element, rest: string) {
    const render = rendererOf(React.createRoot(holder), rest);
    render(FIRST);
    return render;
  },
  async 'React, from the server,'(holder: Element, rest: string) {
    const app = gallery(React.createElement, FIRST, 'auto');
    holder.innerHTML = React.renderToString(app);
    // The script has come first, and the visitor has already moved the blocks once.
    const images = [...holder.querySelectorAll('img')];
    await showBlocks(images);
    await showBlocks(images, false);
    const render = rendererOf(React.hydrateRoot(holder, app), rest);
    await until(() => Object.keys(images[0]).some((key) => key.startsWith('__reactFiber')));
    render(FIRST);
    expect(images.every(({ isConnected }) => isConnected)).to.be.true;
    return render;
  },
  async Vue(holder: Element, rest: string) {
    const keys = Vue.ref(FIRST);
    const app = Vue.createApp(() => gallery(Vue.h, keys.value, rest));
    app.mount(holder);
    afterThisTest(() => app.unmount());
    return (next: string) => ((keys.value = next), Vue.nextTick());
  },
};

async function expectToShow(holder: Element, keys: string, hasBlocks: boolean) {
  const images = [...holder.querySelectorAll('img')];
  await Promise.all(images.map((image) => elementFor(image).ready));
  await rendered(1);
  const children = [...holder.querySelectorAll('img, b')];
  expect(children.map((child) => child.alt ?? child.textContent).join('')).to.equal(keys);
  expect(images.map((image) => showsBlocks(elementFor(image)))).to.eql(images.map(() => hasBlocks));
  expect(document.querySelectorAll('pixel-blocks').length).to.equal(hasBlocks ? images.length : 0);
  const [seen, corner] = [await screenshot(holder), holder.getBoundingClientRect()];
  for (const image of images) {
    const { x, y } = image.getBoundingClientRect();
    expect(colorAt(seen, x - corner.x + 10, y - corner.y + 10)).to.eql([...COLORS[image.alt], 255]);
  }
}

for (const [name, start] of Object.entries(APPS)) {
  describe(`${name} adds, removes and reorders marked images`, () => {
    for (const rest of ['auto', 'blocks']) {
      it(rest === 'auto' ? 'at rest' : 'while their blocks show', async () => {
        override(console, 'error', () => console.warn);
        const holder = html('', 'width:200px;height:40px');
        const render = await start(holder, rest);
        await expectToShow(holder, FIRST, rest === 'blocks');
        for (const keys of STEPS) {
          await render(keys);
          await expectToShow(holder, keys, rest === 'blocks');
        }
        expect(warnings).to.eql([]);
      });
    }
  });
}

describe('React that hydrates while blocks show', () => {
  it('meets an element that it does not know, and renders the same page anew', async () => {
    const [holder, app] = [
      html('', 'width:200px;height:40px'),
      gallery(React.createElement, FIRST, 'blocks'),
    ];
    holder.innerHTML = React.renderToString(app);
    await expectToShow(holder, FIRST, true);
    await new Promise((onRecoverableError) =>
      rendererOf(React.hydrateRoot(holder, app, { onRecoverableError }), 'blocks'),
    );
    await expectToShow(holder, FIRST, true);
  });
});
