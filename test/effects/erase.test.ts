import { expect } from '@open-wc/testing';
import { withoutGpu } from '../dom/support.js';
import { click, colorSeen, press, RED, rendered, screenshot, until, WHITE } from '../support/browser.js';
import { mount, onBothBackends, record, showsBlocks } from '../support/element.js';
import { picture, solid } from '../support/pictures.js';
import { colorAt } from '../support/pixels.js';
import { openPage, SCRIPT } from '../support/served.js';

const CARD = { src: solid(3, 2, 'red'), alt: 'Scratch', width: 240, effect: 'erase', rest: null };

async function scratch(element, y) {
  for (const x of [0.1, 0.9]) await Object.assign(element, { pointers: [{ x, y }] }).advance(0.05);
  await Object.assign(element, { pointers: [] }).advance(1);
}

async function redPixelsOf(element) {
  await rendered();
  return (await screenshot(element)).data.filter((byte, at) => at % 4 === 1 && byte < 128).length;
}

onBothBackends('erase', () => {
  const halfClear = picture(30, 20, (x) => [255, 0, 0, x < 12 ? 0 : 255]);
  for (const [title, more] of [
    ['a photo', {}],
    ['a logo with large blocks', { src: halfClear, grid: 10 }],
  ]) {
    it(`says what share of ${title} is gone, keeps that through a resize, and is undone by reset()`, async () => {
      const element = await mount({ ...CARD, 'erase-radius': '28px', ...more });
      const [events, whole] = [record(element, 'erase'), await redPixelsOf(element)];
      for (const y of [0.25, 0.7]) {
        await scratch(element, y);
        expect(element.erased).to.be.closeTo(1 - (await redPixelsOf(element)) / whole, 0.05);
      }
      const { erased } = element;
      expect(erased).to.be.within(0.4, 0.8);
      expect(events.at(-1).detail).to.eql({ erased });
      element.width = 120;
      await element.advance(0.1);
      expect(1 - (4 * (await redPixelsOf(element))) / whole).to.be.closeTo(erased, 0.08);
      element.reset();
      await element.advance(0);
      expect([element.erased, await colorSeen(element)]).to.eql([0, RED]);
    });
  }
});

describe('erase', () => {
  it('rests on the plain picture, is finished by Enter, and then lets clicks through', async () => {
    const element = await mount({ ...CARD, paused: null });
    expect(showsBlocks(element)).to.be.false;
    await press('Tab');
    expect(element.shadowRoot.activeElement.role).to.equal('button');
    await press('Enter');
    await until(() => element.erased === 1);
    element.blur();
    await element.advance(2);
    expect(await redPixelsOf(element)).to.equal(0);
    expect(document.elementFromPoint(100, 80)).not.to.equal(element);
  });

  it('erases without a flight when motion is reduced', async () => {
    const element = await mount({ ...CARD, motion: 'never', paused: null });
    element.pointers = [{ x: 0.5, y: 0.5 }];
    await element.advance(0.01);
    await rendered();
    expect(await colorSeen(element)).to.eql(WHITE);
  });

  it('opens on a click with no GPU', async () => {
    const markup = `${SCRIPT}<pixel-blocks effect="erase" width=200><img src="${CARD.src}"></pixel-blocks>`;
    const { element, frame } = await openPage(markup, { prepare: withoutGpu });
    await element.ready;
    expect(colorAt(await screenshot(frame), 90, 60)).to.eql([...RED, 255]);
    await click(100, 70);
    await until(() => element.erased === 1);
    await rendered();
    expect(colorAt(await screenshot(frame), 90, 60)).to.eql([...WHITE, 255]);
  });
});
