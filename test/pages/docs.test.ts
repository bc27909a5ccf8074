// Every HTML snippet in the manual, pasted into an empty page beside the demo's pictures.
import { expect } from '@open-wc/testing';
import { itInChromium, rendered, warnings } from '../support/browser.js';
import { coverage, frameOf } from '../support/pixels.js';
import { openPage, SCRIPT } from '../support/served.js';

const read = async (path) => (await fetch(`/${path}`)).text();
const paths = ['README.md', ...new Set((await read('README.md')).match(/docs\/[\w-]+\.md/g))];
const manual = await Promise.all(paths.map(async (path) => [path, await read(path)]));

describe('the snippets of the manual', () => {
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
        expect(warnings).to.eql([]);
      });
    }
  }
});
