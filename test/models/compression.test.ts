import { expect } from '@open-wc/testing';
import { boxGlb } from '../support/glb.js';
import { expectColor, expectNear, sample } from './helpers.js';

const fetched = (name) => performance.getEntriesByType('resource').some((entry) => name.test(entry.name));
const DECODERS = { meshopt: /meshopt_decoder/, draco: /models\/draco/ };
const ball = (name) => fetch(`/test/models/files/ball-${name}.glb`);

describe('a compressed model', () => {
  for (const [name, decoder] of Object.entries(DECODERS)) {
    it(`opens with ${name}, whose decoder is not fetched before`, async () => {
      await sample(boxGlb());
      expect(fetched(decoder)).to.be.false;
      const { blocks } = await sample(await ball(name));
      expect(fetched(decoder)).to.be.true;
      for (const { x, y, z } of blocks) expectNear([Math.hypot(x, y, z)], [0.497], 0.004);
      const upper = blocks.filter(({ y }) => y > 0.001);
      const lower = blocks.filter(({ y }) => y < -0.001);
      expectColor(upper, [255, 0, 0, 255]);
      expectColor(lower, [0, 0, 255, 255]);
    });
  }

  it("opens under meshopt's newer name", async () => {
    const bytes = new Uint8Array(await (await ball('meshopt')).arrayBuffer());
    const renamed = String.fromCharCode(...bytes).replaceAll('EXT_meshopt', 'KHR_meshopt');
    const { points } = await sample(Uint8Array.from(renamed, (letter) => letter.charCodeAt(0)));
    expect(points).to.eql((await sample(bytes)).points);
  });

  // Last, as a policy can't be taken back.
  it('says how to mend a policy that refuses WebAssembly, under which plain models open', async () => {
    const policy = { httpEquiv: 'Content-Security-Policy', content: "script-src 'self'" };
    document.head.append(Object.assign(document.createElement('meta'), policy));
    for (const name of Object.keys(DECODERS)) {
      const error = await sample(await ball(name)).catch((reason) => reason);
      expect(error.code).to.equal('unsupported');
      expect(error.message).to.contain('wasm-unsafe-eval');
    }
    expectColor((await sample(boxGlb())).blocks, [255, 0, 0, 255]);
  });
});
