// Which images are served, and with what settings.
import { expect } from '@open-wc/testing';
import { executeServerCommand } from '@web/test-runner-commands';
import { PixelBlocks } from '../../dist/esm/index.js';
import { colorSeen, html, LIME, RED, rendered, until } from '../support/browser.js';
import { elementFor, showsBlocks } from '../support/element.js';
import { colorAt, frameOf } from '../support/pixels.js';
import { served } from '../support/served.js';
import { BLOCKS, lime, page, red } from './support.js';

/** `elementFor` would start the image, so these tests look for the blocks as a visitor does. */
const blocksShowIn = (root) => until(() => [...root.querySelectorAll('pixel-blocks')].some(showsBlocks));
const IMAGE = `<p><img src="${red}" alt="" ${BLOCKS}></p>`;

describe('a mark', () => {
  it('gives the image an element with its settings, which stays out of the tree', async () => {
    const { holder, element } = await page(`before <img width="120" src="${red}" alt="Red"
      data-pixel-blocks="hold" data-pixel-blocks-grid="6" data-pixel-blocks-look="photo" data-pixel-blocks-onclick="alert(1)"> after`);
    expect([element.effect, element.stats.columns, element.onclick]).to.eql(['hold', 6, null]);
    const frame = await frameOf(element);
    expect([frame.width, frame.height, colorAt(frame, 5, 5)]).to.eql([120, 60, [...RED, 255]]);
    expect([...holder.childNodes].map(({ nodeName }) => nodeName)).to.eql(['#text', 'IMG', '#text']);
    expect(element.isConnected).to.be.false;
  });

  it('may come later, and on an image in a <picture>', async () => {
    const { holder, image, element } = await page(
      `<picture><source srcset="${served(lime)}"><img src="${red}" alt=""></picture>`,
    );
    expect(element).to.be.null;
    Object.assign(image.dataset, { pixelBlocks: '', pixelBlocksRest: 'blocks' });
    await blocksShowIn(holder);
    expect(elementFor(image).effect).to.equal('magnet');
    expect(await colorSeen(image)).to.eql(LIME);
  });

  it('is read as JSX writes it', async () => {
    const mark = async (value) => (await page(`<img src="${red}" data-pixel-blocks="${value}">`)).element;
    expect((await mark('true')).effect).to.equal('magnet');
    expect(await mark('false')).to.be.null;
  });

  it('takes the settings of an effect that is defined later', async () => {
    const { image, element } = await page(
      `<img src="${red}" alt="" data-pixel-blocks="slide" data-pixel-blocks-slide-reach="0.7">`,
    );
    const shader = await executeServerCommand(
      'translate',
      `struct Uniforms { progress: f32, reach: f32 }
      fn displace(block: Block, before: Pose, uniforms: Uniforms) -> Pose {
        var pose = before;
        pose.center.x += uniforms.reach * uniforms.progress;
        return pose;
      }`,
    );
    PixelBlocks.defineEffect({
      name: 'slide',
      kind: 'leaving',
      settings: { reach: { default: 0.1 } },
      shader,
    });
    await rendered(1);
    expect(element.slideReach).to.equal(0.7);
    image.dataset.pixelBlocksSlideReach = '0.2';
    await rendered(1);
    expect(element.slideReach).to.equal(0.2);
  });

  it('is left alone in an editor', async () => {
    expect((await page(`<p contenteditable><img src="${red}" data-pixel-blocks></p>`)).element).to.be.null;
  });

  it('takes the blocks out of the page with the image, and brings them back with it', async () => {
    const { holder, image, element } = await page(IMAGE);
    image.remove();
    await rendered(1);
    expect([element.isConnected, image.getAnimations().length]).to.eql([false, 0]);
    holder.append(image);
    await blocksShowIn(holder);
    expect(await colorSeen(image)).to.eql(RED);
  });

  for (const [how, copy] of Object.entries({
    cloneNode: (slide) => slide.after(slide.cloneNode(true)),
    outerHTML: (slide) => slide.insertAdjacentHTML('afterend', slide.outerHTML),
  })) {
    it(`works in a copy that a carousel makes by ${how} while blocks show`, async () => {
      const { holder } = await page(IMAGE);
      expect(holder.firstChild.querySelector('pixel-blocks')).to.exist;
      copy(holder.firstChild);
      await blocksShowIn(holder.lastChild);
      const images = [...holder.querySelectorAll('img')];
      const owners = [...holder.querySelectorAll('pixel-blocks')].map((element) =>
        images.findIndex((image) => elementFor(image) === element),
      );
      expect(owners).to.eql([0, 1]);
      expect(await colorSeen(images[1])).to.eql(RED);
    });
  }
});

describe('a mark in a shadow root', () => {
  for (const mode of ['open', 'closed']) {
    it(`works if that is ${mode}, also after its host has been away`, async () => {
      const [holder, host] = [html(''), document.createElement('div')];
      const root = Object.assign(host.attachShadow({ mode }), { innerHTML: IMAGE });
      const image = root.querySelector('img');
      holder.append(host);
      if (mode === 'closed') elementFor(image);
      await blocksShowIn(root);
      host.remove();
      await rendered(1);
      expect(root.innerHTML).not.to.contain('<pixel-blocks');
      holder.append(host);
      await blocksShowIn(root);
      expect(await colorSeen(image)).to.eql(RED);
    });
  }

  it('works in a custom element that is defined later', async () => {
    const host = html('<late-card></late-card>').firstChild;
    await rendered(1);
    customElements.define(
      'late-card',
      class extends HTMLElement {
        root = Object.assign(this.attachShadow({ mode: 'open' }), { innerHTML: IMAGE });
      },
    );
    await blocksShowIn(host.root);
    expect(await colorSeen(host.root.querySelector('img'))).to.eql(RED);
  });
});
