// Faults of the device and of drawing are named for what they are, and leave the picture.
import { expect } from '@open-wc/testing';
import { colorSeen, itInChromium, once, RED, until, warnings } from '../support/browser.js';
import { loseGpu, override, runOutOfMemory, watch } from '../support/spy.js';
import { mount, record } from '../support/element.js';
import { solid } from '../support/pictures.js';
import { colorAt, frameOf } from '../support/pixels.js';

const SMALL = { src: solid(4, 4, 'red'), grid: 4, width: 100, bleed: 0, effect: 'wave', 'wave-amplitude': 0 };

/** Render targets wider than `limit.widest` can't be had. */
function limitTargets(backend, limit) {
  const memory = runOutOfMemory(backend);
  watch(GPUDevice.prototype, 'createTexture', (_, texture) => {
    memory.isOver = texture.sampleCount === 4 && texture.width > limit.widest;
  });
  watch(WebGL2RenderingContext.prototype, 'renderbufferStorageMultisample', (_, __, ...parameters) => {
    memory.isOver = parameters[3] > limit.widest;
  });
}

for (const backend of ['webgpu', 'webgl2']) {
  describe(`faults (${backend})`, () => {
    it('lowers only the resolution for a canvas that finds no memory, and raises it again', async () => {
      const limit = { widest: 300 };
      limitTargets(backend, limit);
      const element = await mount({ ...SMALL, backend, grid: 80, width: 400 });
      const events = record(element, 'qualitychange');
      expect((await frameOf(element)).width).to.be.within(150, 300);
      expect(element.stats.columns).to.equal(80);
      limit.widest = Infinity;
      element.width = 420;
      expect((await frameOf(element)).width).to.equal(420);
      expect(events.at(-1).detail.resolution).to.equal(1);
    });

    it('does not blame the source for an exception in a frame', async () => {
      const element = await mount({ ...SMALL, backend });
      const [owner, name] =
        backend === 'webgpu' ? [GPUQueue, 'writeBuffer'] : [WebGL2RenderingContext, 'bufferData'];
      override(owner.prototype, name, () => () => {
        throw new Error('The driver hiccuped');
      });
      const fallback = once(element, 'fallback');
      await element.advance(0.1);
      const { code, message } = (await fallback).detail;
      expect(code).to.equal('draw');
      expect(message).to.include('hiccuped').and.not.to.include('source');
      expect(await colorSeen(element)).to.eql(RED);
    });

    itInChromium('gives the blocks, not a blank, to toBlob() just after a loss', async () => {
      const element = await mount({ ...SMALL, backend });
      loseGpu();
      expect(colorAt(await frameOf(element), 50, 50)).to.eql([...RED, 255]);
    });
  });
}

describe('faults, from webgpu on', () => {
  it('hears a device refuse its frames, and goes on with WebGL2', async () => {
    // A viewport of no sense makes the pass invalid, which the device tells by an event alone.
    watch(GPUCommandEncoder.prototype, 'beginRenderPass', (_, pass) => pass.setViewport(0, 0, 1, 1, 5, 6));
    const element = await mount({ ...SMALL, backend: 'webgpu' });
    await until(() => element.currentBackend === 'webgl2');
    expect(await element.ready).to.be.true;
    expect(await colorSeen(element)).to.eql(RED);
    expect(warnings[0]).to.include('WebGPU:');
  });
});
