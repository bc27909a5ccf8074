// An image with and without the mark, under the same random CSS.
import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { screenshot } from '../support/browser.js';
import { onBothBackends } from '../support/element.js';
import { difference } from '../support/pixels.js';
import { boundForBlocks, check, OWN, ROUND, RUNS, SOURCE } from '../support/random-css.js';
import { boxesIn, page, showBlocks } from './support.js';

onBothBackends('under any CSS', (backend) => {
  it('the blocks of a marked image lie just on it', () =>
    check(
      fc.asyncProperty(OWN, ROUND, async (own, round) => {
        const { holder, image } = await page(
          `<div style="width:260px;${round}"><img src="${SOURCE}" alt="" style="max-width:100%;${own}"><b>next</b></div>`,
          'position:absolute;left:40px;top:60px',
        );
        try {
          const [boxes, plain] = [boxesIn(holder), await screenshot(image)];
          Object.assign(image.dataset, { pixelBlocks: 'none', pixelBlocksBackend: backend });
          await showBlocks([image]);
          expect(boxesIn(holder)).to.eql(boxes);
          expect(difference(await screenshot(image), plain).mean).to.be.below(boundForBlocks(own + round));
        } finally {
          holder.remove();
        }
      }),
    )).timeout(RUNS.numRuns * 20_000);
});
