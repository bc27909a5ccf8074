// Every HTML snippet in the manual, pasted into an empty page beside the demo's pictures.
import { expect } from '@open-wc/testing';
import {
  click,
  emulateMedia,
  itInChromium,
  moveMouse,
  pointOf,
  rendered,
  screenshot,
  until,
  warnings,
} from '../support/browser.js';
import { elementFor } from '../support/element.js';
import { expectBlocksToMove } from '../support/motion.js';
import { difference, frameOf } from '../support/pixels.js';
import { openPage, SCRIPT } from '../support/served.js';

const read = async (path) => (await fetch(`/${path}`)).text();
const paths = ['README.md', ...new Set((await read('README.md')).match(/docs\/[\w-]+\.md/g))];
const manual = await Promise.all(paths.map(async (path) => [path, await read(path)]));

const snippets = manual.flatMap(([path, text]) =>
  [...text.matchAll(/```html\n([^]*?)```/g)].map(({ 1: snippet, index }) => ({
    title: `${path}:${text.slice(0, index).split('\n').length}`,
    markup: snippet.includes('pixel-blocks.js') ? snippet : SCRIPT + snippet,
  })),
);

/** Opens a snippet and presses its buttons, as some start a camera or change the source. */
async function checkSnippet(markup: string) {
  const { page } = await openPage(markup);
  for (const button of page.document.querySelectorAll('button')) button.click();
  const marked = [...page.document.querySelectorAll('img[data-pixel-blocks]')].map(elementFor);
  const elements = new Set([...page.document.querySelectorAll('pixel-blocks'), ...marked]);
  expect(elements).not.to.be.empty;
  for (const element of elements) element.pause();
  for (const element of elements) await expectBlocksToMove(element);
  await rendered();
  expect(warnings, `${warnings}`).to.eql([]);
}

describe('the snippets of the manual', () => {
  it('are found', () => expect(snippets.length).to.be.above(20));

  it('use only attributes and values that the element takes', async () => {
    const { page } = await openPage(SCRIPT);
    const { observedAttributes } = page.customElements.get('pixel-blocks');
    for (const { title, markup } of snippets) {
      const parsed = new DOMParser().parseFromString(markup, 'text/html');
      for (const tag of parsed.querySelectorAll('pixel-blocks')) {
        // An element that is not in a page reads its attributes, but loads nothing.
        const element = page.document.createElement('pixel-blocks');
        for (const { name, value } of tag.attributes) {
          if (!/^(id|class|style|data-.*|aria-.*)$/.test(name))
            expect(observedAttributes, title).to.include(name);
          element.setAttribute(name, value);
        }
      }
      await rendered(1);
      expect(warnings, `${title}: ${warnings}`).to.eql([]);
    }
  });

  it('give each model a poster', () => {
    const models = snippets.flatMap(({ markup }) => [
      ...new DOMParser().parseFromString(markup, 'text/html').querySelectorAll('[src$=".glb"]'),
    ]);
    expect(models).not.to.be.empty;
    for (const model of models)
      expect(model.querySelector('img')?.getAttribute('src'), model.outerHTML).to.equal('model.webp');
  });

  // Drawing every snippet takes minutes in software, so CI draws only the first one of these pages.
  const firsts = ['README.md', 'docs/effects.md', 'docs/recipes.md', 'docs/sources.md', 'docs/cms.md'].map(
    (path) => snippets.find(({ title }) => title.startsWith(path)),
  );
  // test/dom/recipes.test.ts runs the transitions and dom.md, and stories.test.ts the stories.
  for (const snippet of snippets.filter(({ title }) => !/^docs\/(transitions|dom|stories)/.test(title)))
    itInChromium(`${snippet.title} shows blocks that move${firsts.includes(snippet) ? '' : ' (slow)'}`, () =>
      checkSnippet(snippet.markup),
    );
});

describe('the manual', () => {
  it('names each file that the classic script fetches', async () => {
    const [, cms] = manual.find(([path]) => path === 'docs/cms.md');
    const scripts = await Promise.all(['', '-models'].map((name) => read(`dist/pixel-blocks${name}.js`)));
    const filesIn = (text) => [...new Set(text.match(/pixel-blocks-[\w-]+\.js/g))];
    expect(filesIn(cms)).to.have.members(filesIn(scripts.join()));
  });
});

describe('the recipes', () => {
  async function openRecipe(title, before = '') {
    const [, recipes] = manual.find(([path]) => path === 'docs/recipes.md');
    const [, snippet] = /```html\n([^]*?)```/.exec(recipes.slice(recipes.indexOf(`## ${title}\n`)));
    const opened = await openPage(SCRIPT + before + snippet);
    opened.element.pause();
    // A camera's element has nothing to show yet.
    if (!opened.element.querySelector('video')) await opened.element.ready;
    const pointAt = (selector) => {
      const [[x, y], { left, top }] = [
        pointOf(opened.page.document.querySelector(selector)),
        opened.frame.getBoundingClientRect(),
      ];
      return [x + left, y + top];
    };
    return { ...opened, pointAt };
  }

  itInChromium('give a gallery whose thumbnails lead and follow', async () => {
    const { page, element } = await openRecipe('Gallery with thumbnails');
    const buttons = [...page.document.querySelectorAll('button')];
    buttons[2].click();
    await until(() => buttons[2].ariaCurrent === 'true');
    await element.next();
    await until(() => buttons[0].ariaCurrent === 'true');
    expect([element.currentIndex, buttons[2].ariaCurrent]).to.eql([0, 'false']);
  });

  itInChromium('give a story that stays in view while it plays', async () => {
    const { page, element } = await openRecipe('Pinned scroll story');
    await rendered(3, page.scrollTo(0, 8 + page.innerHeight * 1.5));
    expect(element.progress).to.be.closeTo(0.5, 0.01);
    expect(element.getBoundingClientRect().top).to.equal(0);
  });

  itInChromium('give GSAP the timeline and the settings', async () => {
    const { page, element } = await openRecipe('GSAP with ScrollTrigger');
    await until(() => page.document.querySelector('.pin-spacer'));
    page.scrollTo(0, 908);
    await until(() => Math.abs(element.progress - 0.5) < 0.02);
    expect([element.cameraYaw, element.gap, warnings]).to.eql([20, 0.2, []]);
  });

  itInChromium('keep GSAP from moving the picture when motion is reduced', async () => {
    await emulateMedia({ 'prefers-reduced-motion': 'reduce' });
    const { page, element } = await openRecipe('GSAP with ScrollTrigger', '<body style="height: 2000px">');
    await until(() => page.gsapVersions);
    page.scrollTo(0, 908);
    await rendered(10);
    expect([page.scrollY, element.progress, element.cameraYaw]).to.eql([908, 0, 0]);
    expect(page.document.querySelector('.pin-spacer')).to.be.null;
  });

  itInChromium('give a footer whose heading topples onto its links', async () => {
    const { page, frame, element } = await openRecipe('Footer that topples');
    const { top } = page.document.querySelector('nav').getBoundingClientRect();
    const heading = element.getBoundingClientRect();
    async function rowsOfHeading() {
      const { data, width } = await screenshot(frame);
      const rows = [];
      for (let at = 0; at < data.length; at += 4)
        if (data[at] > data[at + 2] + 80) rows.push(Math.floor(at / 4 / width));
      return rows.sort((a, b) => a - b);
    }
    expect((await rowsOfHeading()).at(-1)).to.be.below(heading.bottom);
    await rendered();
    await element.advance(4);
    const rows = await rowsOfHeading();
    expect(rows[0]).to.be.above(heading.bottom);
    expect(rows[rows.length >> 1]).to.be.within(top - 30, top);
    expect(warnings).to.eql([]);
  });

  itInChromium('give a camera mirror that says when permission is refused', async () => {
    const { page } = await openRecipe('Camera mirror');
    page.navigator.mediaDevices.getUserMedia = () =>
      Promise.reject(new page.DOMException('Permission denied', 'NotAllowedError'));
    page.document.querySelector('button').click();
    const status = page.document.querySelector('[role=status]');
    await until(() => status.textContent);
    expect(status.textContent).to.include('Permission to use the camera was refused');
  });

  itInChromium('give a camera mirror that leaves other buttons alone', async () => {
    const { page } = await openRecipe('Camera mirror', '<button>Menu</button>');
    const [other, own] = page.document.querySelectorAll('button');
    own.click();
    await until(() => page.document.querySelector('video').srcObject);
    expect(other.onclick).to.be.null;
  });

  itInChromium('give a card whose heading turns its picture', async () => {
    const { element, pointAt } = await openRecipe('Card');
    await moveMouse(...pointAt('h3'));
    await element.advance(0.8);
    await until(() => element.currentIndex === 1);
  });

  itInChromium('give a hero whose link clicks, with the blocks stirring under it', async () => {
    const { page, element, pointAt } = await openRecipe('Background hero');
    const whole = await frameOf(element);
    await click(...pointAt('a'));
    await element.advance(0.1);
    expect(page.location.hash).to.equal('#tickets');
    expect(difference(await frameOf(element), whole).changed).not.to.be.empty;
  });
});
