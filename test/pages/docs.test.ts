// Every HTML snippet in the manual, pasted into an empty page beside the demo's pictures.
import { expect } from '@open-wc/testing';
import { click, itInChromium, moveMouse, pointOf, rendered, until, warnings } from '../support/browser.js';
import { coverage, difference, frameOf } from '../support/pixels.js';
import { openPage, SCRIPT } from '../support/served.js';

const read = async (path) => (await fetch(`/${path}`)).text();
const paths = ['README.md', ...new Set((await read('README.md')).match(/docs\/[\w-]+\.md/g))];
const manual = await Promise.all(paths.map(async (path) => [path, await read(path)]));

describe('the snippets of the manual (slow)', () => {
  it('are found', () => expect(manual.join().match(/```html/g).length).to.be.above(20));

  for (const [path, text] of manual) {
    for (const { 1: snippet, index } of text.matchAll(/```html\n([^]*?)```/g)) {
      itInChromium(`${path}:${text.slice(0, index).split('\n').length}`, async () => {
        const { page } = await openPage(snippet.includes('pixel-blocks.js') ? snippet : SCRIPT + snippet);
        for (const button of page.document.querySelectorAll('button')) button.click();
        const elements = page.document.querySelectorAll('pixel-blocks');
        expect(elements).not.to.be.empty;
        for (const element of elements) {
          // One frame is enough, and software is slow at the grids that the manual shows.
          element.pause();
          expect(await element.ready).to.be.true;
          element.progress = 0.3;
          await element.advance(1 / 30);
          expect(coverage(await frameOf(element)).area).to.be.above(100);
        }
        await rendered();
        expect(warnings, `${warnings}`).to.eql([]);
      });
    }
  }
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
