// What an <img> does in a page, case by case. any-css.test.ts tries random CSS.
import { expect } from '@open-wc/testing';
import {
  BufferTarget,
  CanvasSource,
  Output,
  WebMOutputFormat,
} from '../../node_modules/mediabunny/dist/bundles/mediabunny.mjs';
import {
  afterThisTest,
  BLUE,
  colorSeen,
  command,
  devtools,
  html,
  itInChromium,
  LIME,
  once,
  RED,
  rendered,
  screenshot,
  until,
} from '../support/browser.js';
import { create, mount } from '../support/element.js';
import { canvasOf, gradient, picture, solid } from '../support/pictures.js';
import { colorAt, coverage, difference, frameOf } from '../support/pixels.js';
import { openPage, requestsFor, SCRIPT, served, servedFile } from '../support/served.js';

const [photo, red] = [gradient(90, 30), solid(40, 20, 'red')];
const [GEM, VIDEO] = ['/demo/public/art/gem.glb', '/test/sources/files/red-blue.webm'];
const CROP = 'object-fit:cover;object-position:20% 80%;border-radius:50%';
const BOX = 'display:block;width:60px;height:60px';

async function imageWith(style: string) {
  const image = html(`<img src="${photo}" style="${BOX};${style}">`).firstChild;
  await image.decode();
  const seen = await screenshot(image);
  image.parentNode.remove();
  return seen;
}

describe('a crop and round corners', () => {
  for (const [title, own, children] of [
    ['its child image', '', `<img src="${photo}" style="${CROP}">`],
    ['an image deeper in it', '', `<picture><img src="${photo}" style="${CROP}"></picture>`],
    ['the element, round a child', CROP, `<p><img src="${photo}"></p>`],
  ]) {
    it(`may be set on ${title}, and hold for the poster too`, async () => {
      const wanted = await imageWith(CROP);
      const element = html(
        `<pixel-blocks effect="none" rest="blocks" style="${BOX};${own}">${children}</pixel-blocks>`,
      ).firstChild;
      await element.ready;
      expect(difference(await screenshot(element), wanted).mean).to.be.below(1);
      element.rest = 'image';
      expect(difference(await screenshot(element), wanted).mean).to.be.below(1);
    });
  }

  it('are followed when a rule of the page changes, and give way to "fit"', async () => {
    const [cropped, filled] = [await imageWith(CROP), await imageWith(`${CROP};object-fit:fill`)];
    const holder = html(`<style>.round pixel-blocks{${CROP}}</style>`);
    const element = holder.appendChild(create({ src: photo, effect: 'none', style: BOX }));
    await element.ready;
    holder.className = 'round';
    await until(async () => difference(await screenshot(element), cropped).mean < 1);
    element.fit = 'fill';
    await element.ready;
    expect(difference(await screenshot(element), filled).mean).to.be.below(1);
  });

  it('cut cells and a canvas too, and leave the key colour to the picture', async () => {
    const style = `${BOX};object-fit:cover;object-position:right;border-radius:50%`;
    const canvas = canvasOf(40, 20, (x) => (x < 20 ? RED : BLUE));
    const frame = await frameOf(await mount({ effect: 'none', grid: 20, style }, { source: canvas }));
    expect([colorAt(frame, 2, 2)[3], colorAt(frame, 8, 30)]).to.eql([0, [...BLUE, 255]]);
    const src = picture(20, 20, (x, y) => (Math.hypot(x - 10, y - 10) < 4 ? RED : LIME));
    const keyed = await frameOf(await mount({ src, effect: 'none', grid: 20, 'key-color': 'auto', style }));
    expect([colorAt(keyed, 8, 30)[3], colorAt(keyed, 30, 30)]).to.eql([0, [...RED, 255]]);
  });
});

describe('the poster', () => {
  it('is in the box, however the parent aligns text', async () => {
    for (const style of ['text-align:center', 'text-align:right', 'text-indent:30px']) {
      const src = served(red, { isCrossOrigin: true });
      const element = html('', style).appendChild(create({ src }));
      await element.ready;
      expect((await screenshot(element)).data.filter((byte) => byte).length, style).to.equal(2 * 40 * 20);
    }
  });

  it('is the child image of a model that waits, with the script in the head', async () => {
    const src = served('glTF', { isGated: true, extension: '.glb' });
    const { frame } = await openPage(
      `<head>${SCRIPT}</head><body style="margin:0"><pixel-blocks src="${src}" width="400" height="300"><img src="${served(red)}" alt=""></pixel-blocks>`,
    );
    expect(await colorSeen(frame)).to.eql(RED);
  });
});

describe('print', () => {
  const imageWidths = async () =>
    [...atob((await devtools('Page.printToPDF')).data).matchAll(/\/Subtype \/Image\s+\/Width (\d+)/g)].map(
      ([, width]) => +width,
    );

  itInChromium('has the pictures that were never scrolled to', async () => {
    const [src, child] = [served(gradient(37, 20)), served(gradient(41, 20))];
    html(
      `<pixel-blocks src="${src}" width="37" height="20"></pixel-blocks>
      <pixel-blocks><img loading="lazy" src="${child}" width="41" height="20" alt=""></pixel-blocks>`,
      'margin-top:9000px',
    );
    await rendered(5);
    expect(await requestsFor(src)).to.be.empty;
    expect(await imageWidths()).to.include.members([37, 41]);
  });

  itInChromium('has a model', async () => {
    const element = await mount({ src: GEM, width: 52, height: 40, grid: 12, effect: 'none' });
    const pdf = atob((await devtools('Page.printToPDF')).data);
    const [, deflated] = /\/Subtype \/Image[^]*?stream\n([^]*?)\nendstream/.exec(pdf);
    const stream = new Blob([Uint8Array.from(deflated, (byte) => byte.charCodeAt(0))]).stream();
    const colors = await new Response(stream.pipeThrough(new DecompressionStream('deflate'))).bytes();
    expect(colors.filter((byte) => byte).length).to.be.above(coverage(await frameOf(element)).area);
  });
});

describe('a source', () => {
  ('scrollMargin' in IntersectionObserver.prototype ? it : it.skip)(
    'is loaded before it slides in sideways',
    async () => {
      const tag = (left) =>
        `<pixel-blocks src="${served(red)}" effect="none" width="40" height="20" style="margin-left:${left}px"></pixel-blocks>`;
      const row = html(tag(400) + tag(4000), 'width:200px;overflow:hidden;white-space:nowrap');
      await once(row.firstChild, 'load');
      expect(await requestsFor(row.lastChild.src)).to.be.empty;
    },
  );

  it('may be an SVG with the empty <foreignObject> of an editor', async () => {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><switch>
      <foreignObject requiredExtensions="urn:editor" width="1" height="1"/><rect width="40" height="20" fill="red"/></switch></svg>`;
    const src = served(svg, { type: 'image/svg+xml' });
    const child = html(`<pixel-blocks effect="none"><img src="${src}" alt=""></pixel-blocks>`).firstChild;
    for (const element of [await mount({ src, effect: 'none' }), child])
      expect(colorAt(await frameOf(element), 5, 5)).to.eql([...RED, 255]);
  });

  itInChromium('may be a video of one frame', async () => {
    const output = new Output({ format: new WebMOutputFormat(), target: new BufferTarget() });
    const track = new CanvasSource(
      canvasOf(64, 48, () => BLUE),
      { codec: 'vp8', bitrate: 1e5 },
    );
    output.addVideoTrack(track);
    await output.start();
    await track.add(0, 1 / 25);
    await output.finalize();
    const src = await servedFile(new Blob([output.target.buffer], { type: 'video/webm' }));
    const element = await mount({ src, effect: 'none', paused: null });
    for (let look = 0; look < 3; look++) {
      const [red, , blue] = await colorSeen(element);
      expect(blue - red).to.be.above(200);
    }
  });

  it('is followed when it is a canvas outside the page that is resized', async () => {
    const canvas = canvasOf(40, 20, () => RED);
    const element = await mount({ effect: 'none' }, { source: canvas });
    canvas.height = 60;
    await until(() => element.offsetHeight === 60);
  });

  itInChromium('says to serve the page, when that is opened from a file', async () => {
    afterThisTest(() => command('tab', 'close'));
    await command('tab', 'goto', await command('fileUrl', 'test/pages/from-file.html'));
    const messages = await command('tab', 'evaluate', 'messages');
    expect(messages).to.have.length(2);
    for (const message of messages) expect(message).to.include('Serve its folder, or use a data: URL');
  });
});

describe('in an older browser', () => {
  const inPage = (attributes: string, prepare) =>
    openPage(`${SCRIPT}<pixel-blocks effect="none" motion="always" ${attributes}></pixel-blocks>`, {
      prepare,
    });

  it('plays a video that loads only when told to, and tells of no frames', async () => {
    const loads = [];
    const { element } = await inPage(
      `src="${VIDEO}" rest="blocks"`,
      ({ HTMLVideoElement: { prototype } }) => {
        delete prototype.requestVideoFrameCallback;
        delete prototype.cancelVideoFrameCallback;
        const { load } = prototype;
        prototype.load = function () {
          loads.push(this.src);
          load.call(this);
        };
      },
    );
    expect(await element.ready).to.be.true;
    expect(loads[0]).to.include(VIDEO);
    const { frames } = element.stats;
    await until(() => element.stats.frames > frames + 2);
    for (const channel of [0, 2])
      await until(async () => colorAt(await frameOf(element), 5, 5)[channel] > 200);
  });

  it('does without custom states', async () => {
    const { element } = await inPage(`src="${red}"`, (page) => {
      const { supports } = page.CSS;
      page.CSS.supports = (...query) => !query[0].includes(':state') && supports(...query);
      page.CustomStateSet.prototype.add = () => {
        throw new page.DOMException('The name must start with two dashes.', 'SyntaxError');
      };
    });
    expect(await element.ready).to.be.true;
  });

  it('spaces letters without the help of the canvas', async () => {
    const { element } = await inPage('text="II" style="font:40px sans-serif;letter-spacing:50px"', (page) => {
      delete page.CanvasRenderingContext2D.prototype.letterSpacing;
    });
    const { left, right } = coverage(await frameOf(element));
    expect(right - left).to.be.above(55);
  });
});
