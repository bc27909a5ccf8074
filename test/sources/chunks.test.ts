import { expect } from '@open-wc/testing';
import { record } from '../support/element.js';
import { openPage, release, rootWithOutage } from '../support/served.js';

const BUILDS = {
  'the script': (root) => `<script src="${root}/dist/pixel-blocks.js"></script>`,
  'the ES modules': (root) => `<script type="module" src="${root}/dist/esm/index.js"></script>`,
};
/** A word in each chunk's file name, and a model that needs the chunk. */
const CHUNKS = {
  models: '/demo/public/art/gem.glb',
  draco: '/test/models/files/ball-draco.glb',
  basis: '/test/models/files/ball-ktx2.glb',
  meshopt: '/test/models/files/ball-meshopt.glb',
};

for (const [build, scriptAt] of Object.entries(BUILDS)) {
  describe(`a chunk of ${build} that fails to load`, () => {
    for (const [chunk, model] of Object.entries(CHUNKS)) {
      it(`is named, and tried again for the next model: ${chunk}`, async () => {
        const root = rootWithOutage(chunk);
        const { page, element } = await openPage(
          `${scriptAt(root)}<pixel-blocks grid="8" width="64" effect="none" paused></pixel-blocks>`,
        );
        const fileName = new RegExp(`/dist/\\S*${chunk}\\S*\\.js`);
        const errors = record(element, 'error');
        const show = (number) => Object.assign(element, { src: `${model}?${number}` }).ready;
        // Imports alone: the worker ends with its model, and so the next one asks for the worker's file again.
        const isImport = ({ name, initiatorType }) => fileName.test(name) && initiatorType === 'script';
        const requestCount = () => page.performance.getEntriesByType('resource').filter(isImport).length;

        expect([await show(1), await show(2)]).to.eql([false, false]);
        expect(errors.map(({ detail }) => detail.code)).to.eql(['load', 'load']);
        for (const { detail } of errors) expect(detail.message).to.match(fileName);

        await release(root);
        expect(await show(3)).to.be.true;
        expect(element.stats.blocks).to.equal(64);
        const requestsSoFar = requestCount();
        expect(await show(4)).to.be.true;
        expect(requestCount(), 'a chunk that has loaded is kept').to.equal(requestsSoFar).and.be.above(0);
      });
    }
  });
}
