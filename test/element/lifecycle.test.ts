import { expect } from '@open-wc/testing';
import { BLUE, colorSeen, html, LIME, RED, rendered, screenshot, until } from '../support/browser.js';
import { deviceGone, held } from '../support/spy.js';
import { create, mount, onBothBackends, record } from '../support/element.js';
import { solid } from '../support/pictures.js';
import { colorAt } from '../support/pixels.js';
import { openPage, release, served } from '../support/served.js';

const SMALL = { src: solid(4, 4, 'red'), grid: 4, width: 32, effect: 'none' };

for (const backend of ['webgpu', 'webgl2']) {
  describe(`removal (${backend})`, () => {
    it('leaves nothing of 100 elements, some of them in mid-load', async () => {
      const before = held();
      const late = served(SMALL.src, { isGated: true });
      let last;
      for (let at = 0; at < 100; at++) {
        const src = at % 10 === 9 ? late : SMALL.src;
        const element = create({ ...SMALL, src, backend, effect: 'magnet', paused: null, loading: 'eager' });
        element.pointers = [{ x: 0.5, y: 0.5 }];
        document.body.append(element);
        if (at % 5 === 0) {
          expect(await element.ready).to.be.true;
          await element.advance(0.03);
          last?.remove();
          last = element;
          continue;
        }
        if (at % 5 > 1) await (at % 5 === 2 ? element.updateComplete : new Promise((go) => setTimeout(go)));
        element.remove();
      }
      expect(held()).to.include(backend === 'webgpu' ? 'GPUTexture' : 'WebGLTexture');
      last.remove();
      await release(late);
      await rendered(5);
      await deviceGone();
      expect(held()).to.eql(before);
    });

    it('leaves nothing of an element that goes while the GPU is being opened', async () => {
      const before = held();
      const element = document.body.appendChild(create({ ...SMALL, backend }));
      const { ready } = element;
      element.remove();
      expect(await ready).to.be.false;
      await (await mount({ ...SMALL, backend })).remove();
      await rendered(5);
      await deviceGone();
      expect(held()).to.eql(before);
    });
  });
}

onBothBackends('many elements', (backend) => {
  it("share one device or context, 40 of them, and leave the page's own WebGL canvas alone", async () => {
    const own = html('<canvas width="16" height="16"></canvas>').firstChild;
    const gl = own.getContext('webgl', { preserveDrawingBuffer: true });
    gl.clearColor(0, 1, 0, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    const holder = html('', 'display:flex;flex-wrap:wrap;width:320px');
    const colors = Array.from({ length: 40 }, (_, at) => [at * 6, 255 - at * 6, (at * 90) % 256]);
    const elements = colors.map((color) => create({ ...SMALL, src: solid(4, 4, `rgb(${color})`) }));
    holder.append(...elements);
    expect(await Promise.all(elements.map(({ ready }) => ready))).not.to.include(false);
    expect(elements.filter(({ currentBackend }) => currentBackend !== backend)).to.be.empty;
    const seen = await screenshot(holder);
    const middles = colors.map((_, at) => colorAt(seen, (at % 10) * 32 + 16, Math.floor(at / 10) * 32 + 16));
    expect(middles).to.eql(colors.map((color) => [...color, 255]));
    expect(held().filter((kind) => /Device|Context/.test(kind))).to.have.length(1);
    expect(gl.isContextLost()).to.be.false;
    expect(await colorSeen(own)).to.eql(LIME);
  });

  it('can be moved at no cost', async () => {
    const element = await mount(SMALL);
    // The element watches its size again one frame after that has changed.
    await rendered();
    const [events, before] = [record(element, 'load', 'fallback'), held().sort()];
    html('').append(element);
    expect(await colorSeen(element)).to.eql(RED);
    expect(events).to.be.empty;
    expect(held().sort()).to.eql(before);
  });

  it('can be taken out and added again later', async () => {
    const element = await mount(SMALL);
    element.remove();
    await rendered();
    expect(element.currentBackend).to.equal('none');
    element.src = solid(4, 4, 'blue');
    document.body.append(element);
    expect(await element.ready).to.be.true;
    expect(await colorSeen(element)).to.eql(BLUE);
  });

  it('can be moved, removed, re-added and cloned in mid-load', async () => {
    const src = served(SMALL.src, { isGated: true });
    const holder = html('');
    const element = document.body.appendChild(create({ ...SMALL, src, loading: 'eager' }));
    await rendered();
    holder.append(element);
    element.remove();
    await rendered();
    holder.append(element, element.cloneNode(true));
    await release(src);
    for (const each of holder.children) {
      expect(await each.ready).to.be.true;
      expect(await colorSeen(each)).to.eql(RED);
    }
  });

  it('can be cloned with the settings that script gave', async () => {
    const element = await mount(SMALL, { src: solid(4, 4, 'blue'), grid: 2 });
    const clone = html('').appendChild(element.cloneNode());
    await clone.ready;
    expect(clone.stats.blocks).to.equal(4);
    expect(await colorSeen(clone)).to.eql(BLUE);
  });

  it("can be moved into a frame's document", async () => {
    const { frame, page } = await openPage('<body style="margin:0">');
    const element = await mount(SMALL);
    page.document.body.append(element);
    element.src = solid(4, 4, 'blue');
    expect(await element.ready).to.be.true;
    expect([element.offsetWidth, element.offsetHeight]).to.eql([32, 32]);
    await until(async () => `${colorAt(await screenshot(frame), 16, 16)}` === `${BLUE},255`);
  });
});

describe('a lone element on WebGL2', () => {
  it('keeps its picture when a second comes and goes', async () => {
    const first = await mount({ ...SMALL, backend: 'webgl2' });
    const second = await mount({ ...SMALL, backend: 'webgl2', src: solid(4, 4, 'blue'), width: 60 });
    expect([await colorSeen(first), await colorSeen(second)]).to.eql([RED, BLUE]);
    second.remove();
    expect(await colorSeen(first)).to.eql(RED);
    await first.advance(0);
    expect(await colorSeen(first)).to.eql(RED);
  });
});
