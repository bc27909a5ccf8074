// Text against the browser's own. Differences are means, out of 255.
import { expect } from '@open-wc/testing';
import {
  click,
  command,
  html,
  moveMouse,
  once,
  pointOf,
  rendered,
  screenshot,
  until,
} from '../support/browser.js';
import { mount, onBothBackends, record } from '../support/element.js';
import { BEYOND_LATIN } from '../support/fonts.js';
import { colorAt, coverage, difference, frameOf } from '../support/pixels.js';

const STAGE = `position:absolute;left:20px;top:20px;padding:12px;width:230px;font:bold 28px/1.3 ${BEYOND_LATIN},sans-serif`;
const HEADLINE = 'Blocks that <a href="#" style="color:#c03">follow you</a> from line to <i>line</i>';

async function staged(markup: string, style = '') {
  const holder = html(markup, `${STAGE};${style}`);
  const element = holder.querySelector('pixel-blocks');
  if (element) expect(await element.ready).to.be.true;
  return { holder, element, seen: await screenshot(holder) };
}

async function plainly(markup: string, style = '') {
  const { holder, seen } = await staged(markup, style);
  holder.remove();
  return seen;
}

/** The share of either picture's ink that has nothing like it within a pixel in the other. */
function outOfRegister(a: ImageData, b: ImageData) {
  let [ink, stray] = [0, 0];
  const near = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y]));
  for (const [one, other] of [
    [a, b],
    [b, a],
  ]) {
    for (let y = 1; y < a.height - 1; y++) {
      for (let x = 1; x < a.width - 1; x++) {
        const color = colorAt(one, x, y);
        if (Math.min(...color) > 128) continue;
        const round = near.map(([dx, dy]) => colorAt(other, x + dx, y + dy));
        const isStray = color.some(
          (value, at) => round.every((c) => c[at] > value + 64) || round.every((c) => c[at] < value - 64),
        );
        ink++;
        stray += +isStray;
      }
    }
  }
  expect(ink).to.be.above(500);
  return stray / ink;
}

onBothBackends('a headline', (backend) => {
  const tag = `<pixel-blocks effect="dissolve" trigger="manual" shadow="0" backend="${backend}">${HEADLINE}</pixel-blocks>`;

  it('is plain text at rest, moves off in register, and rewraps', async () => {
    const [wide, narrow] = [await plainly(HEADLINE), await plainly(HEADLINE, 'width:150px')];
    const { holder, element, seen } = await staged(tag);
    expect(new Set([...element.getClientRects()].map(({ top }) => top)).size).to.be.at.least(3);
    expect(difference(seen, wide).max).to.equal(0);
    element.progress = 1e-6;
    await element.advance(0);
    expect(element.shadowRoot.querySelector('[part=canvas]').offsetWidth).to.be.above(200);
    expect(outOfRegister(await screenshot(holder), wide)).to.be.below(0.002);

    holder.style.width = '150px';
    await once(element, 'load');
    expect(outOfRegister(await screenshot(holder), narrow)).to.be.below(0.002);
    element.progress = 1;
    await element.advance(0);
    expect((await screenshot(holder)).data.every((byte) => byte > 250)).to.be.true;
    const clicks = record(holder.querySelector('a'), 'click');
    const [line] = holder.querySelector('a').getClientRects();
    await click(line.x + 9, line.y + 9);
    expect(clicks).to.have.length(1);
  });
});

describe('child text', () => {
  const still = (markup: string, style = '') =>
    `<pixel-blocks effect="none" rest="blocks" style="${style}">${markup}</pixel-blocks>`;
  const GRADIENT =
    'background:linear-gradient(90deg,red,blue);-webkit-background-clip:text;background-clip:text;color:transparent';

  for (const [title, markup, style] of [
    [
      'capitals',
      `<u style="text-decoration:none;text-transform:uppercase">große</u> <span style="text-transform:capitalize">don't stop</span> <span style="font-variant:small-caps">Small</span>`,
    ],
    ['spacing', 'Wide apart, and justified text', 'letter-spacing:4px;text-align:justify'],
    ['a gradient on the parent', 'From red over to blue', GRADIENT],
    ['a gradient on a span', `From <span style="${GRADIENT}">red over to blue</span>`],
    ['an outline', 'Hollow letters', '-webkit-text-stroke:2px green;color:transparent'],
    ['a shadow and a highlight', 'Cast <mark>and marked</mark>', 'text-shadow:3px 3px blue'],
    ['vertical writing', 'Down the page it goes', 'writing-mode:vertical-rl;height:170px'],
    ['upright writing', 'UP IT', 'writing-mode:vertical-rl;text-orientation:upright;height:170px'],
    ['right-to-left writing', 'ببب two 🟩 ببببب', 'direction:rtl'],
    [
      'clips and offsets that hide nothing',
      '<span style="clip:rect(0 0 0 0);width:1px;overflow:hidden;left:-9999px">Plain</span> <span style="position:relative;left:-4px;clip-path:inset(0)">to see</span>',
    ],
    ['a turned parent', 'On a slope', 'rotate:8deg;scale:.9;top:60px'],
  ]) {
    it(`looks the same in blocks with ${title}`, async () => {
      const wanted = await plainly(markup, style);
      const { holder, element, seen } = await staged(still(markup), style);
      expect(outOfRegister(seen, wanted)).to.be.below(0.01);
      // The letters themselves are gone, so it was the blocks that showed.
      element.shadowRoot.querySelector('[part=canvas]').style.visibility = 'hidden';
      expect((await screenshot(holder)).data.every((byte) => byte > 250)).to.be.true;
    });
  }

  for (const hiding of [
    'position:absolute;clip:rect(0 0 0 0)',
    'position:absolute;clip:rect(1px,1px,1px,1px)',
    'position:absolute;clip-path:inset(50%)',
    'position:absolute;width:1px;height:1px;overflow:hidden;white-space:nowrap',
    'position:absolute;left:-9999px',
    'position:absolute;top:-999em',
    'position:fixed;left:9999px',
    'position:absolute;transform:translateX(-9999px)',
    'display:inline-block;width:9px;text-indent:-9999px',
    'position:absolute;opacity:0',
    'position:absolute;visibility:hidden',
  ]) {
    it(`leaves out words that are hidden by ${hiding}`, async () => {
      const hidden = `<span style="${hiding};background:blue"><b>Secret</b></span>`;
      const markup = `${hidden}Read ${hidden}more`;
      const wanted = await plainly(markup);
      const { element, seen } = await staged(still(markup));
      expect(outOfRegister(seen, wanted)).to.be.below(0.01);
      const { width, height } = await frameOf(element);
      expect([width < 230, height < 80]).to.eql([true, true]);
    });
  }

  it('takes its part of a gradient that other words share', async () => {
    const wanted = await plainly('From red over to blue', GRADIENT);
    const { holder, element, seen } = await staged(`From ${still('red over')} to blue`, GRADIENT);
    expect(outOfRegister(seen, wanted)).to.be.below(0.01);
    element.shadowRoot.querySelector('[part=canvas]').style.visibility = 'hidden';
    const without = await screenshot(holder);
    holder.remove();
    expect(
      difference(
        without,
        await plainly('From <span style="visibility:hidden">red over</span> to blue', GRADIENT),
      ).max,
    ).to.equal(0);
  });

  it('can be selected while blocks cover it', async () => {
    const { element } = await staged(still('Select'));
    await moveMouse(...pointOf(element, 0.02));
    await command('down');
    await moveMouse(...pointOf(element, 0.98));
    await command('up');
    expect(`${getSelection()}`).to.equal('Select');
  });

  it('follows a translation, and a change of colour', async () => {
    const { holder, element } = await staged(still('█'));
    element.firstChild.data = '███';
    holder.style.color = 'blue';
    await until(async () => {
      const frame = await frameOf(element);
      return frame.width > 60 && `${colorAt(frame, frame.width - 9, frame.height / 2)}` === '0,0,255,255';
    });
  });

  it('stays plain past the limit, and says why', async () => {
    const element = html(still('word '.repeat(500))).firstChild;
    const { detail } = await once(element, 'fallback');
    expect([detail.code, detail.message]).to.eql([
      'limit',
      'The text is over the limit of 2,000 characters. Shorten it.',
    ]);
    expect((await screenshot(element)).data.some((byte) => byte < 100)).to.be.true;
  });
});

describe('the text attribute', () => {
  const TEXT = 'Longer than its box is';
  const tag = (more = '') => `<pixel-blocks effect="none" text="${TEXT}" ${more}></pixel-blocks>`;

  it('wraps in a narrow box, and unwraps in a wide one', async () => {
    const wanted = await plainly(TEXT);
    const { holder, element, seen } = await staged(tag('style="display:block"'));
    expect(seen.height).to.be.closeTo(wanted.height, 1);
    expect(coverage(await frameOf(element)).bottom).to.be.above(55);
    holder.style.width = '600px';
    await until(() => element.offsetHeight < 40);
    holder.style.width = '230px';
    await until(() => element.offsetHeight > 70);
  });

  it('stays on one line where a fixed height would make more lines smaller', async () => {
    const { element } = await staged(tag('height="15"'));
    expect(element.offsetWidth).to.be.above(120);
  });

  it('takes capitals, a gradient and vertical writing', async () => {
    const style = `font:40px ${BEYOND_LATIN},sans-serif;background:linear-gradient(red 50%,blue 50%);background-clip:text;color:transparent`;
    const element = await mount({ text: '████', effect: 'none', style: `${style};writing-mode:vertical-rl` });
    const frame = await frameOf(element);
    expect(frame.height).to.be.above(2 * frame.width);
    expect([0.12, 0.87].map((down) => colorAt(frame, frame.width / 2, frame.height * down))).to.eql([
      [255, 0, 0, 255],
      [0, 0, 255, 255],
    ]);
    const [upper, shouted] = [{ text: 'ABC' }, { text: 'abc', style: 'text-transform:uppercase' }];
    const frames = [];
    for (const each of [upper, shouted]) frames.push(await frameOf(await mount({ effect: 'none', ...each })));
    expect(difference(...frames).max).to.equal(0);
  });

  it('is as sharp with rest="image" as the photo look is', async () => {
    const { holder, element, seen } = await staged(tag());
    element.rest = 'image';
    await rendered();
    expect(element.shadowRoot.querySelector('[part=poster]')).not.to.be.null;
    expect(difference(await screenshot(holder), seen).mean).to.be.below(0.5);
  });

  it('follows a change of text-align', async () => {
    const { holder, element } = await staged(
      '<pixel-blocks effect="none" text="WWWW&#10;██"></pixel-blocks>',
    );
    const before = coverage(await frameOf(element)).x;
    holder.style.textAlign = 'right';
    await until(async () => coverage(await frameOf(element)).x > before + 5);
  });
});
