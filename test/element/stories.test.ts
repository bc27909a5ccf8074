import { expect } from '@open-wc/testing';
import { withoutGpu } from '../dom/support.js';
import { colorSeen, html, RED, rendered, screenshot, until, warnings } from '../support/browser.js';
import { create, mount, onBothBackends, record, showsBlocks } from '../support/element.js';
import { boxGlb } from '../support/glb.js';
import { confettiAt, picture, solid } from '../support/pictures.js';
import { colorAt, difference, frameOf } from '../support/pixels.js';
import { openPage, SCRIPT } from '../support/served.js';
import { withSlides } from '../support/slides.js';

const COLORS = ['red', 'lime', 'blue'].map((color) => solid(4, 4, color));

function showOf(children, attributes = {}) {
  const element = create({
    width: 160,
    height: 96,
    effect: 'morph',
    trigger: 'manual',
    rest: null,
    ...attributes,
  });
  element.innerHTML = children;
  return html('').appendChild(element);
}

onBothBackends('a show', () => {
  it('has a photo, a headline and a model as slides, and can end on the last', async () => {
    const model = URL.createObjectURL(boxGlb({ color: [0, 0, 1, 1] }));
    const element = showOf(
      `<img src="${COLORS[0]}" alt="Red" style="object-fit:cover">
      <h2 data-pixel-blocks-slide style="font:bold 50px DejaVu Sans;color:green">Go <em>on</em></h2>
      <img data-pixel-blocks-slide="${model}" src="${COLORS[1]}" alt="A box">`,
      { end: 'last', spin: 0 },
    );
    const at = async (progress) => {
      await Object.assign(element, { progress }).advance(0);
      await rendered();
      return screenshot(element);
    };
    expect(colorAt(await at(0), 80, 48)).to.eql([...RED, 255]);
    const own = await at(0.5);
    expect([element.currentIndex, showsBlocks(element)]).to.eql([1, false]);
    const blocks = await at(0.50001);
    expect(showsBlocks(element)).to.be.true;
    expect(difference(own, blocks).mean).to.be.below(2.5);
    expect(own.data.filter((byte, at) => at % 4 === 0 && byte < 50).length).to.be.above(1000);
    const [red, green, blue] = colorAt(await at(1), 80, 48);
    expect([element.currentIndex, blue > 100, red + green < 120, warnings]).to.eql([2, true, true, []]);
  });

  it('shows the poster of a model that fails, and goes on through it', async () => {
    const element = showOf(
      `<img data-pixel-blocks-slide="/none.glb" src="${COLORS[0]}"><img src="${COLORS[2]}">`,
    );
    const events = record(element, 'fallback', 'error');
    expect(await element.ready).to.be.true;
    expect(await colorSeen(element)).to.eql(RED);
    expect(events.map(({ type }) => type)).to.eql(['fallback']);
    expect(warnings.join()).to.match(/none\.glb.*404/);
    element.progress = 0.5;
    expect(colorAt(await frameOf(element), 80, 48)).to.eql([0, 0, 255, 255]);
  });

  for (const transition of ['morph', 'flip']) {
    it(`changes only the last digit of a clock, in ${transition}`, async () => {
      const style = 'font:bold 64px DejaVu Sans;color:teal';
      const element = await mount({
        text: '12:34:58',
        transition,
        duration: 1,
        effect: 'none',
        shadow: null,
        style,
      });
      const before = await frameOf(element);
      const hasInk = (x) => [...Array(before.height).keys()].some((y) => colorAt(before, x, y)[3]);
      let edge = before.width - 20;
      while (hasInk(edge)) edge--;
      while (!hasInk(edge)) edge--;
      element.text = '12:34:59';
      for (let step = 0; step < 5; step++) {
        await element.advance(0.2);
        const { changed } = difference(await frameOf(element), before);
        expect(
          changed.filter(({ x }) => x <= edge),
          `step ${step}`,
        ).to.eql([]);
        if (step > 1) expect(changed.length).to.be.above(50);
      }
    });
  }

  it('keeps home what three slides have in common', async () => {
    const urls = [1, 2, 3].map((slide) =>
      picture(16, 16, (x, y) => confettiAt(x, x < 12 ? y : y + 16 * slide)),
    );
    const element = withSlides(urls, {
      effect: 'morph',
      trigger: 'manual',
      grid: 16,
      width: 128,
      height: 128,
    });
    const before = await frameOf(element);
    element.progress = 0.5;
    const { changed } = difference(await frameOf(element), before);
    expect(changed.length).to.be.above(1000);
    expect(Math.min(...changed.map(({ x }) => x))).to.be.above(64);
  });
});

describe('a show', () => {
  it('stops at both ends with end="last"', async () => {
    const element = withSlides(COLORS, { end: 'last' });
    const seen = [];
    for (const move of ['previous', 'next', 'next', 'next'])
      seen.push(await element[move]().then(() => element.currentIndex));
    expect(seen).to.eql([0, 1, 2, 2]);
  });

  it('says once how to make a slide of a child that is left out', async () => {
    const element = showOf(`<img src="${COLORS[0]}"><h2>Sale</h2><img src="${COLORS[1]}">`);
    await until(() => warnings.length);
    await element.next();
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.match(/<h2> is left out.*data-pixel-blocks-slide/);
  });

  it("has words and a model's poster with no GPU", async () => {
    const { element } = await openPage(
      `${SCRIPT}<pixel-blocks width=160 height=96 transition=flip><h2 data-pixel-blocks-slide>Hello</h2>
      <img data-pixel-blocks-slide="model.glb" src="${COLORS[0]}"></pixel-blocks>`,
      { prepare: withoutGpu },
    );
    await element.ready;
    const frame = element.ownerDocument.defaultView.frameElement;
    expect((await screenshot(frame)).data.some((byte) => byte < 50)).to.be.true;
    await element.next();
    await rendered();
    expect(colorAt(await screenshot(frame), 88, 56)).to.eql([...RED, 255]);
  });
});
