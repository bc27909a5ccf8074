// Markup that was written for release 8969557, in an empty page beside the demo's pictures.
import { expect } from '@open-wc/testing';
import { itInChromium, rendered, warnings } from '../support/browser.js';
import { coverage, frameOf } from '../support/pixels.js';
import { openPage, SCRIPT } from '../support/served.js';
import { SNIPPETS } from './fixture/snippets.mjs';
import { POSTS } from './fixture/wordpress.mjs';

describe('released markup shows blocks', () => {
  for (const [title, { markup, properties, imageWidth }] of Object.entries({ ...SNIPPETS, ...POSTS })) {
    itInChromium(title, async () => {
      const { frame, element } = await openPage(
        markup.includes('pixel-blocks.js') ? markup : SCRIPT + markup,
      );
      frame.style.width = '700px';
      element.pause();
      expect(await element.ready).to.be.true;
      element.progress = 0.3;
      await element.advance(1 / 30);
      expect(coverage(await frameOf(element)).area).to.be.above(100);
      await rendered();
      for (const [name, value] of Object.entries(properties)) expect(element[name], name).to.eql(value);
      // The wrapper of a marked image has no box of its own.
      if (imageWidth) expect(element.querySelector('img').offsetWidth).to.equal(imageWidth);
      expect(warnings).to.eql([]);
    });
  }
});
