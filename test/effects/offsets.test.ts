import { expect } from '@open-wc/testing';
import { onBothBackends } from '../support/element.js';
import { GRID, plus, probe } from '../support/probe.js';

onBothBackends('setOffsets', () => {
  it('moves a cell right, up and toward the viewer, in one draw call', async () => {
    const { element, id, home, expectAt } = await probe(10, 40, { effect: 'none' });
    const offsets = new Float32Array(GRID * GRID * 3);
    for (const offset of [
      [0.3, 0, 0],
      [0.2, 0.25, 0],
      [0.1, 0, 0.4],
    ]) {
      offsets.set(offset, id * 3);
      element.setOffsets(offsets);
      offsets.fill(0);
      await expectAt(plus(home, offset), `${offset}`);
      expect(element.stats.drawCalls).to.equal(1);
    }
    element.setOffsets(null);
    await expectAt(home);
  });

  it('throws a RangeError that gives the right length', async () => {
    const { element } = await probe(0, 0);
    expect(() => element.setOffsets(new Float32Array(5))).to.throw(RangeError, `${GRID * GRID * 3}`);
  });
});
