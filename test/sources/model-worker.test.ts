import { expect } from '@open-wc/testing';
import { gltfOf } from '../models/gltf.js';
import { until, warnings } from '../support/browser.js';
import { record } from '../support/element.js';
import { boxGlb, pyramidGlb } from '../support/glb.js';
import { solid } from '../support/pictures.js';
import { coverage, difference, frameOf } from '../support/pixels.js';
import { openPage, SCRIPT, served, servedFile } from '../support/served.js';

const DRACO = '/test/models/files/ball-draco.glb';
const TAG = '<pixel-blocks grid="24" width="80" effect="none" spin="0" paused></pixel-blocks>';
const MODULES = '<script type="module" src="/dist/esm/index.js"></script>';
const CDN = new URL(served('', { isCrossOrigin: true })).origin;

/** A page that tells which workers run, and how many results they have sent. */
async function pageWith(script, policy?) {
  const workers = { running: new Set(), results: 0 };
  const prepare = (page) => {
    page.Worker = class extends page.Worker {
      constructor(...parameters) {
        super(...parameters);
        workers.running.add(this);
        this.addEventListener('message', ({ data }) => data.result && workers.results++);
      }
      terminate() {
        workers.running.delete(this);
        super.terminate();
      }
    };
  };
  const headers = policy ? { 'content-security-policy': policy } : {};
  return { workers, ...(await openPage(script + TAG, { prepare, headers })) };
}

const show = (element, src) => Object.assign(element, { src }).ready;

describe('a model', () => {
  let firstFrame;
  for (const [title, script, policy, hasWorker] of [
    ['in a worker, from the script', SCRIPT, '', true],
    ['in a worker, from the ES modules', MODULES, '', true],
    ["in a worker, under default-src 'self'", SCRIPT, "default-src 'self'", true],
    [
      'in a worker, from another origin',
      `<script src="${CDN}/cors/dist/pixel-blocks.js"></script>`,
      '',
      true,
    ],
    ['on the page, where workers are forbidden', SCRIPT, "worker-src 'none'", false],
    ['on the page, by the ES modules', MODULES, "worker-src 'none'", false],
    ['on the page, under Trusted Types', SCRIPT, "require-trusted-types-for 'script'", false],
  ]) {
    it(`is unpacked ${title}`, async () => {
      const { element, workers } = await pageWith(script, policy);
      expect(await show(element, DRACO), `${warnings}`).to.be.true;
      const frame = await frameOf(element);
      expect(coverage(frame).area).to.be.above(1000);
      expect(difference(frame, (firstFrame ??= frame)).max).to.equal(0);
      expect([workers.results > 0, workers.running.size]).to.eql([hasWorker, hasWorker ? 1 : 0]);
    });
  }

  it('shares its worker, which goes with the last model', async () => {
    const { element, page, workers } = await pageWith(SCRIPT);
    await show(element, DRACO);
    const other = page.document.body.appendChild(element.cloneNode());
    await show(other, await servedFile(boxGlb()));
    element.remove();
    expect(await Object.assign(other, { grid: 10 }).ready).to.be.true;
    expect([other.stats.blocks, workers.running.size]).to.eql([100, 1]);
    await show(other, solid(2, 2, 'red'));
    await until(() => !workers.running.size);
  });

  it('hands its worker to the model that replaces it', async () => {
    const { element, workers } = await pageWith(SCRIPT);
    const box = await servedFile(boxGlb());
    await show(element, DRACO);
    const [first] = workers.running;
    expect(await show(element, box)).to.be.true;
    expect(workers.running).to.have.all.keys(first);
  });

  it('leaves no worker as a shape, when it is refused, or when it is dropped on the way', async () => {
    const { element, workers } = await pageWith(SCRIPT);
    element.shape = await servedFile(pyramidGlb());
    expect(await show(element, solid(2, 2, 'red'))).to.be.true;
    expect([workers.results, workers.running.size]).to.eql([1, 0]);
    expect(await show(element, served('{"asset":{"version":"2.0"}}'))).to.be.false;
    expect(workers.running.size).to.equal(0);

    const { json } = await gltfOf(boxGlb());
    json.buffers[0].uri = served('', { isGated: true });
    element.src = served(JSON.stringify(json));
    await until(() => workers.running.size);
    element.remove();
    await until(() => !workers.running.size);
  });

  it('loads as a .gltf, and shows its poster when a side file is missing', async () => {
    const { element } = await pageWith(SCRIPT);
    const { json, data } = await gltfOf(boxGlb());
    const withBuffer = (uri) =>
      served(JSON.stringify({ ...json, buffers: [{ uri, byteLength: data.size }] }));
    expect(await show(element, withBuffer(await servedFile(data)))).to.be.true;
    expect(coverage(await frameOf(element)).area).to.be.above(1000);

    element.innerHTML = `<img src="${solid(2, 2, 'red')}" alt="">`;
    const events = record(element, 'fallback');
    expect(await show(element, withBuffer('/art/box.bin'))).to.be.false;
    expect(events[0].detail.message).to.include('404 for the side file "/art/box.bin"');
  });
});
