// At rest the browser shows the picture, and so does for it all that it does for an <img>.
import { expect } from '@open-wc/testing';
import {
  afterThisTest,
  BLUE,
  click,
  colorSeen,
  devtools,
  html,
  itInChromium,
  pointOf,
  RED,
  rendered,
  until,
} from '../support/browser.js';
import { partOf, showsBlocks } from '../support/element.js';
import { blinkingGif } from '../support/gif.js';
import { gradient, solid } from '../support/pictures.js';
import { openPage, requestsFor, rootWithOutage, served } from '../support/served.js';

const svgOf = (content) =>
  served(`<svg xmlns="http://www.w3.org/2000/svg" width="60" height="40">${content}</svg>`, {
    type: 'image/svg+xml',
  });
const FORMS = {
  src: (url, more = '') => `<pixel-blocks src="${url}" width="120" ${more}></pixel-blocks>`,
  child: (url, more = '') => `<pixel-blocks width="120" ${more}><img src="${url}" alt=""></pixel-blocks>`,
};
const untilSeen = (element, color) => until(async () => `${await colorSeen(element)}` === `${color}`);

async function expectToChange(element) {
  const first = `${await colorSeen(element)}`;
  await until(async () => `${await colorSeen(element)}` !== first);
}

for (const [form, tag] of Object.entries(FORMS)) {
  describe(`at rest, a picture (${form})`, () => {
    it('fades in if it is such an SVG, and no frame is drawn for that', async () => {
      const url = svgOf(
        '<style>rect{animation:a .3s both}@keyframes a{from{opacity:0}}</style><rect width="60" height="40" fill="red"/>',
      );
      const element = html(tag(url)).firstChild;
      expect(await element.ready).to.be.true;
      await untilSeen(element, RED);
      const { frames } = element.stats;
      await rendered(5);
      expect([showsBlocks(element), element.stats.frames]).to.eql([false, frames]);
    });

    itInChromium('follows the colour scheme, in blocks too', async () => {
      const url = svgOf(
        '<style>rect{fill:red}@media(prefers-color-scheme:dark){rect{fill:blue}}</style><rect width="60" height="40"/>',
      );
      const holder = html(tag(url) + tag(url, 'look="pixel"'));
      for (const element of holder.children) await element.ready;
      await rendered();
      holder.style.colorScheme = 'dark';
      for (const element of holder.children) await untilSeen(element, BLUE);
      expect([...holder.children].map(showsBlocks)).to.eql([false, true]);
    });

    it('plays as a GIF where there is no ImageDecoder, and stops for the pause button', async () => {
      const { ImageDecoder } = window;
      afterThisTest(() => Object.assign(window, { ImageDecoder }));
      delete window.ImageDecoder;
      const element = html(tag(await blinkingGif(), 'controls effect="none"')).firstChild;
      await element.ready;
      await expectToChange(element);
      await click(...pointOf(partOf(element, 'control')));
      await until(() => showsBlocks(element));
    });
  });
}

describe('without blocks', () => {
  it('a GIF plays, and has no pause button that could not stop it', async () => {
    const element = html(FORMS.src(await blinkingGif(), 'controls grid="9000"')).firstChild;
    expect(await element.ready).to.be.false;
    await expectToChange(element);
    expect(partOf(element, 'control')).to.be.null;
  });

  it('a video of ours has a pause button that stops it', async () => {
    const element = html(FORMS.src('/test/sources/files/red-blue.webm', 'controls grid="9000"')).firstChild;
    await element.ready;
    await until(() => !partOf(element, 'poster').paused);
    await click(...pointOf(partOf(element, 'control')));
    expect(partOf(element, 'poster').paused).to.be.true;
  });

  it('the slides work if the code that draws never comes', async () => {
    const map = JSON.stringify({ imports: { lit: '/node_modules/lit/index.js' } });
    const { frame, element } = await openPage(
      `<script type="importmap">${map}</script><script type="module" src="${rootWithOutage('runtime-')}/dist/esm/index.js"></script>
      <body style="margin:0"><pixel-blocks width="400">${['red', 'blue'].map((color) => `<img src="${solid(4, 3, color)}">`).join('')}</pixel-blocks>`,
    );
    expect([await element.ready, await colorSeen(frame)]).to.eql([false, RED]);
    await element.next();
    expect(await colorSeen(frame)).to.eql(BLUE);
  });
});

describe('print', () => {
  itInChromium('has the pictures that were never scrolled to, also those without a height', async () => {
    const urls = [37, 41].map((width) => served(gradient(width, 20)));
    html(
      `<pixel-blocks src="${urls[0]}" width="120"></pixel-blocks><pixel-blocks src="${urls[1]}"></pixel-blocks>`,
      'margin-top:9000px',
    );
    await rendered(5);
    expect(await requestsFor(urls[0])).to.be.empty;
    const pdf = atob((await devtools('Page.printToPDF')).data);
    expect(
      [...pdf.matchAll(/\/Subtype \/Image\s+\/Width (\d+)/g)].map(([, width]) => +width),
    ).to.include.members([37, 41]);
  });
});
