import { expect } from '@open-wc/testing';
import { rendered, warnings } from '../support/browser.js';
import { create, mount, onBothBackends } from '../support/element.js';
import { gradient } from '../support/pictures.js';
import { difference, frameOf } from '../support/pixels.js';

const manifest = await (await fetch('/custom-elements.json')).json();
const numeric = manifest.modules[0].declarations[0].attributes.filter(({ range }) => range);

describe('a number from script', () => {
  it('is clamped to the range of its setting, with no warning', () => {
    const element = create({ effect: 'assemble' });
    expect(numeric.length).to.be.above(30);
    for (const { fieldName, range } of [...numeric, { fieldName: 'duration', range: [0, null] }]) {
      for (const [side, end] of range.entries()) {
        if (end === null) continue;
        element[fieldName] = end + (side ? 0.04 : -0.04);
        expect(element[fieldName], fieldName).to.equal(end);
      }
    }
    element.blockGap = 1.2;
    expect([element.gap, element.blockGap, warnings]).to.eql([1, 1, []]);
  });

  it('leaves the picture whole under reduced motion, until it moves the timeline', async () => {
    const element = create({
      src: gradient(8, 8),
      grid: 8,
      effect: 'assemble',
      trigger: 'manual',
      motion: 'never',
    });
    element.progress = 0.1;
    await document.body.appendChild(element).ready;
    element.progress = 0.1;
    await rendered();
    expect(element.progress).to.equal(1);
    for (const progress of [0.2, 0.1, 0]) {
      element.progress = progress;
      await rendered(1);
      expect(element.progress).to.equal(progress);
    }
  });
});

onBothBackends('a tween', () => {
  it('of any setting that the reference does not mark makes no new blocks, and no pop (slow)', async () => {
    const effect = 'assemble dissolve shatter wave ripple magnet';
    const attributes = {
      src: gradient(16, 16),
      look: 'photo',
      grid: 16,
      width: 96,
      gap: 0.1,
      depth: 0.05,
      bevel: 0.2,
      gloss: 0.5,
      'camera-zoom': 1.2,
    };
    const element = await mount({ ...attributes, effect, trigger: 'manual', progress: 0.45 });
    element.pulse(0.5, 0.5);
    await element.advance(0.5);
    const { ready } = element;
    let before = await frameOf(element);
    for (const { fieldName, description } of numeric) {
      if (/can't be tweened/i.test(description) || typeof element[fieldName] !== 'number') continue;
      element[fieldName] += 1e-5;
      const after = await frameOf(element);
      expect(difference(after, before).mean, fieldName).to.be.below(0.2);
      expect(element.ready, fieldName).to.equal(ready);
      before = after;
    }
  });
});
