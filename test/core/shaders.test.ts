// When shaders are compiled, and what happens if a browser refuses one. Each page starts with none.
import { expect } from '@open-wc/testing';
import { itInChromium, until, warnings } from '../support/browser.js';
import { showsBlocks, showsPicture } from '../support/element.js';
import { solid } from '../support/pictures.js';
import { openPage, SCRIPT, served } from '../support/served.js';

const tag = (backend) =>
  `<pixel-blocks backend="${backend}" src="${served(solid(60, 40, 'red'))}" motion="always"></pixel-blocks>`;

function count(prototype, ...names) {
  const calls = [];
  for (const name of names) {
    const original = prototype[name];
    prototype[name] = function (...parameters) {
      calls.push(parameters[0]);
      return original.apply(this, parameters);
    };
  }
  return calls;
}

async function touch(element) {
  element.pointers = [{ x: 0.5, y: 0.5 }];
  await until(() => showsBlocks(element));
}

describe('a touch at ready', () => {
  itInChromium('compiles nothing on WebGPU', async () => {
    let pipelines;
    const names = ['Render', 'Compute'].flatMap((kind) => [
      `create${kind}Pipeline`,
      `create${kind}PipelineAsync`,
    ]);
    const prepare = (page) => (pipelines = count(page.GPUDevice.prototype, ...names));
    const { element } = await openPage(SCRIPT + tag('webgpu'), { prepare });
    await element.ready;
    expect(pipelines.splice(0)).to.not.be.empty;
    await touch(element);
    expect(pipelines).to.be.empty;
  });

  it('uses no program on WebGL2 that has not drawn before, and finds the blocks at home', async () => {
    const drawn = new Set();
    const prepare = ({ WebGL2RenderingContext: { prototype } }) => {
      for (const name of ['drawArraysInstanced', 'drawElementsInstanced']) {
        const draw = prototype[name];
        prototype[name] = function (...parameters) {
          if (parameters.at(-1)) drawn.add(this.getParameter(this.CURRENT_PROGRAM));
          draw.apply(this, parameters);
        };
      }
    };
    const { element } = await openPage(SCRIPT + tag('webgl2'), { prepare });
    await element.ready;
    expect(showsPicture(element)).to.be.true;
    const { size } = drawn;
    await touch(element);
    expect(drawn.size).to.equal(size).and.be.above(1);
  });
});

describe('a shader of ours that WebGPU refuses', () => {
  for (const [title, refused] of [
    ["an effect's", /fn effect\d+_push/],
    ["the core's", /fn backdropVertex/],
  ]) {
    itInChromium(`takes the page to WebGL2 at once: ${title}`, async () => {
      let devices;
      const prepare = (page) => {
        const { createShaderModule } = page.GPUDevice.prototype;
        devices = count(page.GPUAdapter.prototype, 'requestDevice');
        page.GPUDevice.prototype.createShaderModule = function ({ code }) {
          return createShaderModule.call(this, { code: code.replace(refused, 'refused $&') });
        };
      };
      const { page, element } = await openPage(SCRIPT + tag('webgpu'), { prepare });
      expect(await element.ready).to.be.true;
      await touch(element);
      const later = page.document.body.appendChild(element.cloneNode());
      expect(await later.ready).to.be.true;
      expect([element.currentBackend, later.currentBackend, devices.length]).to.eql(['webgl2', 'webgl2', 1]);
      expect(warnings).to.have.length(1);
      expect(warnings[0]).to.include('WebGPU');
    });
  }
});
