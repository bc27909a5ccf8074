import type { Surface, SurfaceHooks } from '../backend.js';
import { resizeCanvas } from '../../util/canvas.js';
import { displayColorSpace } from '../../util/color-space.js';
import { isUnderPass } from '../passes.js';
import type { Gpu } from './gpu.js';
import { SAMPLES, samplesOf } from './pipelines.js';
import { rasterize } from './raster.js';
import { plainTarget, sampledTarget, Targets } from './targets.js';

export function createSurface(gpu: Gpu, hooks: SurfaceHooks): Surface {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('webgpu') as GPUCanvasContext;
  const targets = new Targets(gpu, hooks.onOutOfMemory);
  context.configure({
    device: gpu.device,
    format: gpu.format,
    colorSpace: displayColorSpace(),
    alphaMode: 'premultiplied',
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_DST,
  });

  return {
    draw(passes, job, width, height) {
      resizeCanvas(canvas, width, height);
      const texture = context.getCurrentTexture();
      let made: GPUTextureView | undefined;
      const view = (): GPUTextureView => (made ??= texture.createView());
      const samples = passes.length && samplesOf(passes[0], job.program.features);
      if (samples < SAMPLES) {
        gpu.draw(passes, job, plainTarget(view(), samples ? targets.depth([width, height]) : undefined));
      } else {
        const blocks = passes.filter((pass) => !isUnderPass(pass));
        const under = passes.filter(isUnderPass);
        if (passes.includes('small')) rasterize(gpu, targets, job, texture);
        else gpu.draw(blocks, job, sampledTarget(targets.views([width, height]), view()));
        if (under.length) gpu.draw(under, job, plainTarget(view(), undefined, 'load'));
      }
      gpu.flush();
      return canvas;
    },
    trim: () => targets.clear(),
    destroy() {
      targets.clear();
      context.unconfigure();
    },
  };
}
