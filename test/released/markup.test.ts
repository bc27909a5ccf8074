// Markup that was written for a release, in an empty page beside the demo's pictures.
import { expect } from '@open-wc/testing';
import { itInChromium, rendered, warnings } from '../support/browser.js';
import { expectBlocksToMove } from '../support/motion.js';
import { openPage, SCRIPT } from '../support/served.js';
import { entriesOf } from './releases.mjs';

describe('released markup shows blocks that move', () => {
  for (const [title, { markup, properties, imageWidth }] of ['SNIPPETS', 'POSTS'].flatMap(entriesOf)) {
    itInChromium(title, async () => {
      const { frame, page, element } = await openPage(
        markup.includes('pixel-blocks.js') ? markup : SCRIPT + markup,
      );
      frame.style.width = '700px';
      await expectBlocksToMove(element);
      await rendered();
      for (const [name, value] of Object.entries(properties)) expect(element[name], name).to.eql(value);
      if (imageWidth) expect(page.document.querySelector('img').offsetWidth).to.equal(imageWidth);
      expect(warnings).to.eql([]);
    });
  }
});
