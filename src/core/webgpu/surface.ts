import { CUBE_INDICES } from 'virtual:shaders/layout';
import { type DrawPass, type Job, type Surface, type SurfaceHooks, TILE_BLOCKS } from '../backend.js';
import { resizeCanvas } from '../../util/canvas.js';
import type { Gpu } from './gpu.js';
import { rasterize } from './raster.js';
import { beginDrawing, Targets } from './targets.js';

export function createSurface(gpu: Gpu, hooks: SurfaceHooks): Surface {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('webgpu') as GPUCanvasContext;
  const targets = new Targets(gpu, hooks.onOutOfMemory);
  context.configure({
    device: gpu.device,
    format: gpu.format,
    alphaMode: 'premultiplied',
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_DST,
  });

  function drawTriangles(passes: DrawPass[], job: Job, texture: GPUTexture): void {
    const [encoder, frame] = gpu.record(job);
    const pass = beginDrawing(encoder, targets.views([texture.width, texture.height]), texture.createView());
    pass.setBindGroup(0, frame);
    pass.setIndexBuffer(gpu.indices, 'uint16');
    for (const name of passes) {
      pass.setPipeline(gpu.pipelines.get(name, job.program));
      if (name === 'backdrop') pass.draw(4);
      else if (name === 'cube') pass.drawIndexed(TILE_BLOCKS * CUBE_INDICES, job.tileCount);
      else pass.draw(TILE_BLOCKS * job.shapeVertices, job.tileCount);
    }
    pass.end();
  }

  return {
    draw(passes, job, width, height) {
      resizeCanvas(canvas, width, height);
      if (passes.includes('small')) rasterize(gpu, targets, job, context.getCurrentTexture());
      else drawTriangles(passes, job, context.getCurrentTexture());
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
