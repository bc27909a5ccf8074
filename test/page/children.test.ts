// The children are the page's own content, and go on working. All of these run at default settings.
import { expect } from '@open-wc/testing';
import {
  afterThisTest,
  BLUE,
  click,
  colorSeen,
  html,
  itInChromium,
  LIME,
  moveMouse,
  pointOf,
  press,
  RED,
  rendered,
  screenshot,
  until,
} from '../support/browser.js';
import { partOf, record, showsBlocks } from '../support/element.js';
import { solid } from '../support/pictures.js';
import { colorAt, difference } from '../support/pixels.js';
import { requestsFor, served } from '../support/served.js';

const COLORS = ['red', 'lime', 'blue'].map((color) => solid(120, 80, color));
const imagesOf = (urls) => urls.map((src) => `<img src="${src}" alt="">`).join('');
const inPage = (attributes, children = '') =>
  html(`<pixel-blocks ${attributes}>${children}</pixel-blocks>`).firstChild;
const untilSeen = (element, color) => until(async () => `${await colorSeen(element)}` === `${color}`);

describe('a link round a child', () => {
  const linked = (src, at) => `<a href="#${at}"><img src="${src}" alt="Picture ${at}"></a>`;

  function clickedLinks(element) {
    const clicked = [];
    element.addEventListener('click', (event) => {
      event.preventDefault();
      clicked.push(event.target.closest('a')?.hash);
    });
    return clicked;
  }

  it('takes a click, at rest and while blocks move', async () => {
    const element = inPage('paused', linked(COLORS[0], 0));
    const clicked = clickedLinks(element);
    await element.ready;
    await click(...pointOf(element));
    await element.advance(0.1);
    expect(showsBlocks(element)).to.be.true;
    await click(...pointOf(element));
    expect(clicked).to.eql(['#0', '#0']);
  });

  for (const [title, wrap] of [
    ['as children', (links) => links.join('')],
    ["in an editor's paragraph", (links) => `<p>${links.join('<br>')}</p>`],
  ]) {
    it(`is that of the slide that shows, for the mouse and the keyboard, ${title}`, async () => {
      const holder = html(
        `<input><pixel-blocks effect="none">${wrap(COLORS.map(linked))}</pixel-blocks><input>`,
      );
      const [first, element, last] = holder.children;
      const clicked = clickedLinks(element);
      await element.next();
      expect(await colorSeen(element)).to.eql(LIME);
      await click(...pointOf(element));
      await click(...pointOf(first));
      for (const key of ['Tab', 'Enter', 'Tab']) await press(key);
      expect([clicked, document.activeElement === last]).to.eql([['#1', '#1'], true]);
    });
  }
});

describe('a child video', () => {
  itInChromium('has controls that work, and that lie over its blocks', async () => {
    const element = inPage(
      '',
      '<video src="/test/sources/files/red-blue.webm" width="320" controls muted loop></video>',
    );
    const video = element.firstChild;
    await element.ready;
    await moveMouse(...pointOf(element, 0.5, 0.2));
    await until(() => showsBlocks(element));
    const [red] = colorAt(await screenshot(element), 200, 236);
    expect(red, 'the dark bar of the controls').to.be.below(128);
    await click(...pointOf(element, 0.08, 0.8));
    await until(() => !video.paused);
  });
});

describe('words in a line with a picture', () => {
  it('are the heading that they were, with its emoji', async () => {
    const words = `Summer sale <img src="${COLORS[0]}" alt="" style="width:1em">`;
    const seen = [];
    for (const markup of [words, `<pixel-blocks>${words}</pixel-blocks>`]) {
      const holder = html(`<h1>${markup}</h1>`);
      await holder.querySelector('img').decode();
      expect(await holder.querySelector('pixel-blocks')?.ready).not.to.be.false;
      seen.push(await screenshot(holder));
      holder.remove();
    }
    expect(difference(...seen).max).to.equal(0);
  });

  it('are not a label for screen readers, nor a caption', async () => {
    const hidden = 'position:absolute;clip:rect(0,0,0,0)';
    const element = inPage(
      '',
      `<figure><a href="#"><img src="${COLORS[0]}" alt=""><span style="${hidden}">Buy</span></a><figcaption>Red</figcaption></figure>`,
    );
    await element.ready;
    const aboveCaption = colorAt(await screenshot(element), 60, 10);
    expect([element.offsetWidth, element.offsetHeight, aboveCaption]).to.eql([120, 80, [...RED, 255]]);
  });
});

describe('slides', () => {
  it('are fetched by a lazy loader that waits to see them', async () => {
    const element = inPage(
      'transition="flip" duration="0.1" effect="none" width="120" height="80"',
      COLORS.map((src) => `<img data-src="${served(src)}" alt="">`).join(''),
    );
    const loader = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries)
        if (isIntersecting && !target.src) target.src = target.dataset.src;
    });
    afterThisTest(() => loader.disconnect());
    for (const image of element.children) loader.observe(image);
    for (const color of [LIME, BLUE]) {
      await element.next();
      expect(await colorSeen(element)).to.eql(color);
    }
  });

  it('change with the buttons while the page has paused them', async () => {
    const element = inPage('paused controls transition="flip" width="240"', imagesOf(COLORS));
    await element.ready;
    for (const index of [1, 2]) {
      await click(...pointOf(partOf(element, 'next')));
      await until(() => element.currentIndex === index);
    }
    expect(await colorSeen(element)).to.eql(BLUE);
  });

  it('that lack CORS show plainly, in turn, until the button is pressed', async () => {
    const urls = COLORS.map((src) => served(src, { isCrossOrigin: true }));
    const element = inPage(
      'effect="hold morph" duration="0.2" loop controls paused width="240"',
      imagesOf(urls),
    );
    const [changes, fallbacks] = [record(element, 'change'), record(element, 'fallback')];
    expect(await element.ready).to.be.false;
    expect(await colorSeen(element)).to.eql(RED);
    await click(...pointOf(partOf(element, 'control')));
    await until(() => changes.length > 3);
    await click(...pointOf(partOf(element, 'control')));
    expect(changes.slice(0, 4).map(({ detail }) => detail.index)).to.eql([1, 2, 0, 1]);
    expect([element.paused, await colorSeen(element)]).to.eql([
      true,
      [RED, LIME, BLUE][element.currentIndex],
    ]);
    expect(fallbacks).to.have.length(3);
    for (const url of urls) expect((await requestsFor(url)).length).to.be.at.most(2);
  });

  it('go on in blocks after one that can only show plainly', async () => {
    const urls = [COLORS[0], served(COLORS[1], { isCrossOrigin: true }), COLORS[2]];
    const element = inPage('effect="hold morph" duration="0.1" loop', imagesOf(urls));
    const states = [];
    element.addEventListener('change', ({ detail }) =>
      states.push([detail.index, element.matches(':state(ready)')]),
    );
    await until(() => states.length > 2);
    expect(states.slice(0, 3).map(([index]) => index)).to.eql([1, 2, 0]);
    expect([states[0][1], states[2][1]], 'blocks at the plain slide, and after the next').to.eql([
      false,
      true,
    ]);
  });

  it('have buttons that can each be pressed in a box 70 pixels high', async () => {
    const element = inPage('controls effect="none" height="70"', imagesOf(COLORS));
    await element.ready;
    for (const [part, color] of [
      ['next', LIME],
      ['previous', RED],
    ]) {
      await click(...pointOf(partOf(element, part)));
      await until(() => element.currentIndex === +(color === LIME));
    }
    await click(...pointOf(partOf(element, 'control')));
    expect([element.paused, element.currentIndex]).to.eql([true, 0]);
  });
});

describe('a child', () => {
  it("gives the blocks its own fade and filter, and keeps the page's markup as it is", async () => {
    const markup = `<picture><img src="${COLORS[0]}" alt="" style="filter:invert(1);opacity:0.5"></picture>`;
    const element = inPage('effect="none"', markup);
    await element.ready;
    const plain = await screenshot(element);
    element.rest = 'blocks';
    await until(() => showsBlocks(element));
    expect(difference(await screenshot(element), plain).max).to.be.at.most(1);
    expect(element.innerHTML).to.equal(markup);
    const { lastChild: picture } = element;
    element.remove();
    await rendered(1);
    expect(picture.getAnimations({ subtree: true })).to.be.empty;
  });

  it('shows even if the page had hidden it until the script runs', async () => {
    const element = inPage('', `<img src="${COLORS[0]}" alt=""><img src="${COLORS[1]}" alt="" hidden>`);
    await element.next();
    await untilSeen(element, LIME);
  });
});

describe('the text attribute', () => {
  it('takes the size of a new text that a transition leads to', async () => {
    const [element, wanted] = ['9', '1000'].map((text) =>
      inPage(`text="${text}" transition="morph" paused style="font-size:40px"`),
    );
    await Promise.all([element.ready, wanted.ready]);
    const plays = record(element, 'play');
    element.text = '1000';
    await element.advance(2);
    expect([element.offsetWidth, element.offsetHeight, plays.length]).to.eql([
      wanted.offsetWidth,
      wanted.offsetHeight,
      1,
    ]);
  });

  it('stands on the baseline of its line', async () => {
    const holder = html(
      '<span>HH</span><pixel-blocks text="HH"></pixel-blocks>',
      'font:40px sans-serif;width:200px',
    );
    await holder.lastChild.ready;
    const { data, width } = await screenshot(holder);
    const lowestInk = (from, to) =>
      Math.max(
        ...[...data.keys()]
          .filter((at) => data[at] < 100 && (at >> 2) % width >= from && (at >> 2) % width < to)
          .map((at) => Math.floor(at / 4 / width)),
      );
    const middle = holder.firstChild.offsetWidth;
    expect(lowestInk(middle, width)).to.be.closeTo(lowestInk(0, middle), 1);
  });
});
