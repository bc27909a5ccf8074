import { expect } from '@open-wc/testing';
import {
  afterThisTest,
  colorSeen,
  command,
  itInChromium,
  once,
  pixelsOfPng,
  RED,
  rendered,
  until,
  warnings,
} from '../support/browser.js';
import { deviceGone, held, loseGpu, override, runOutOfMemory, watch } from '../support/spy.js';
import { create, mount, partOf, record, showsBlocks } from '../support/element.js';
import { confetti, solid } from '../support/pictures.js';
import { colorAt, difference, frameOf } from '../support/pixels.js';
import { SCRIPT, served } from '../support/served.js';

const SMALL = { src: solid(4, 4, 'red'), grid: 4, width: 32, effect: 'none' };
const summary = (events) => events.map(({ type, detail }) => [type, detail?.code].filter(Boolean).join(' '));

async function loseAndWait(element) {
  const fallback = once(element, 'fallback');
  expect(loseGpu()).to.be.above(0);
  await fallback;
  return element.ready;
}

/** Textures wider than this can't be had. */
function limitTextures(backend: string, widest: number) {
  const memory = runOutOfMemory(backend);
  watch(GPUDevice.prototype, 'createTexture', (_, { format, sampleCount, width }) => {
    memory.isOver = format === 'rgba8unorm' && sampleCount !== 4 && width > widest;
  });
  watch(WebGL2RenderingContext.prototype, 'texStorage2D', (gl, _, ...parameters) => {
    memory.isOver = parameters[2] === gl.RGBA8 && parameters[3] > widest;
  });
}

for (const backend of ['webgpu', 'webgl2']) {
  describe(`recovery (${backend})`, () => {
    it('shows the picture at once when the GPU is lost, and then the blocks again', async () => {
      const elements = [await mount({ ...SMALL, backend }), await mount({ ...SMALL, backend })];
      const events = elements.map((element) => record(element, 'fallback', 'load', 'error'));
      const fallback = once(elements[0], 'fallback');
      loseGpu();
      await fallback;
      expect(partOf(elements[0], 'poster').naturalWidth).to.equal(4);
      expect(elements[0].matches(':state(fallback)')).to.be.true;
      for (const [at, element] of elements.entries()) {
        expect(await element.ready).to.be.true;
        expect(element.currentBackend).to.equal(backend);
        expect(await colorSeen(element)).to.eql(RED);
        expect(showsBlocks(element)).to.be.true;
        expect(summary(events[at])).to.eql(['fallback device-lost', 'load']);
      }
    });

    it('goes on from the same point of the timeline', async () => {
      const element = await mount({ ...SMALL, src: confetti(4, 4), backend, effect: 'assemble' });
      await element.advance(1);
      const before = await frameOf(element);
      expect(await loseAndWait(element)).to.be.true;
      expect(difference(await frameOf(element), before).max).to.equal(0);
    });

    it('gives a smaller grid when memory runs out', async () => {
      limitTextures(backend, 160);
      const element = create({ ...SMALL, backend, grid: 256 });
      const events = record(element, 'qualitychange');
      expect(await document.body.appendChild(element).ready).to.be.true;
      await until(() => events.length);
      expect(element.stats.columns).to.be.within(80, 160);
      expect(events.at(-1).detail.columns).to.equal(element.stats.columns);
      expect(await colorSeen(element)).to.eql(RED);
    });

    it('shows the picture when there is no memory for any grid', async () => {
      limitTextures(backend, 1);
      const element = create({ ...SMALL, backend, grid: 64 });
      const fallback = once(element, 'fallback');
      document.body.append(element);
      expect((await fallback).detail.message).to.include('out of memory');
      expect(await element.ready).to.be.false;
      expect(await colorSeen(element)).to.eql(RED);
    });

    itInChromium('runs again after the back/forward cache', async () => {
      const tab = (...parameters) => command('tab', ...parameters);
      const read = (name) => tab('evaluate', `document.querySelector('pixel-blocks').${name}`);
      afterThisTest(() => tab('close'));
      await tab(
        'goto',
        served(
          `<!doctype html><body style="margin:0" onpageshow="window.wasCached = event.persisted">${SCRIPT}
        <pixel-blocks src="${SMALL.src}" backend="${backend}" width="64" grid="4" effect="hold" duration="1000"></pixel-blocks>`,
          { type: 'text/html' },
        ),
      );
      expect(await read('ready')).to.be.true;
      await tab('goto', served('Elsewhere', { type: 'text/html' }));
      await tab('goBack');
      expect(await tab('evaluate', 'wasCached')).to.be.true;
      const progress = await read('progress');
      await until(async () => (await read('progress')) > progress);
      expect(await read('currentBackend')).to.equal(backend);
      const seen = await pixelsOfPng(await tab('screenshot', { encoding: 'base64' }));
      expect(colorAt(seen, 32, 32)).to.eql([...RED, 255]);
    });
  });
}

describe('recovery, from webgpu on', () => {
  it('hands over to WebGL2 if WebGPU keeps failing, and to the picture if that does', async () => {
    const before = held();
    const element = await mount({ ...SMALL, backend: 'webgpu' });
    const backends = [];
    while (await loseAndWait(element)) backends.push(element.currentBackend);
    expect(backends).to.eql(['webgpu', 'webgpu', 'webgl2', 'webgl2', 'webgl2']);
    expect(element.currentBackend).to.equal('none');
    expect(warnings.at(-1)).to.include('keeps failing');
    expect(await colorSeen(element)).to.eql(RED);
    element.remove();
    await rendered();
    await deviceGone();
    expect(held()).to.eql(before);
  });

  // Firefox stops drawing the page once it has tried to show a destroyed device's frame.
  itInChromium('hands over to WebGL2 if each device is dead on arrival', async () => {
    override(
      GPUAdapter.prototype,
      'requestDevice',
      (original) =>
        async function (descriptor) {
          const device = await original.call(this, descriptor);
          device.destroy();
          return device;
        },
    );
    const element = await mount({ ...SMALL, backend: 'webgpu' });
    expect(element.currentBackend).to.equal('webgl2');
    expect(await colorSeen(element)).to.eql(RED);
  });

  it('takes WebGL2 where there is no adapter', async () => {
    override(GPU.prototype, 'requestAdapter', () => async () => null);
    const element = await mount({ ...SMALL, backend: 'webgpu' });
    expect(element.currentBackend).to.equal('webgl2');
    expect(await colorSeen(element)).to.eql(RED);
  });

  it('follows a change of "backend"', async () => {
    const element = await mount({ ...SMALL, backend: 'webgpu' });
    element.backend = 'webgl2';
    await element.ready;
    expect(element.currentBackend).to.equal('webgl2');
    expect(await colorSeen(element)).to.eql(RED);
    await deviceGone();
    expect(held().filter((kind) => kind.startsWith('GPU'))).to.be.empty;
  });
});
