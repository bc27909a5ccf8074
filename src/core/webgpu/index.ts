import { warn } from '../../util/failure.js';
import type { Backend, OnBroken } from '../backend.js';
import { isShadowPass } from '../passes.js';
import { Gpu, tileGroups, type ViewedTexture } from './gpu.js';
import { BYTES_PER_PIXEL, rasterPipelines } from './raster.js';
import { createSurface } from './surface.js';
import { plainTarget } from './targets.js';

/**
 * Matte cubes need multisampling as triangles, so on a GPU the compute passes are the cheaper way up to a larger size.
 * In software they are not.
 */
const [SMALL_BLOCK_PIXELS, SMALL_MATTE_PIXELS] = [4, 5];

export async function openWebGpu(adapter: GPUAdapter, onBroken: OnBroken): Promise<Backend> {
  const { maxTextureDimension2D, maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({
    requiredLimits: { maxTextureDimension2D, maxBufferSize, maxStorageBufferBindingSize },
  });
  device.lost.then(() => onBroken('lost'));
  let isDone = false;
  // A device that reports an error is treated as lost, so that the element can try again or fall back to WebGL2.
  const gpu = new Gpu(device, (cause, message) => {
    if (isDone) return;
    isDone = true;
    warn(`WebGPU: ${message}`);
    onBroken(cause);
  });

  return {
    name: 'webgpu',
    context: gpu,
    maxTextureSize: maxTextureDimension2D,
    hasShadows: true,
    suitsSmall: (blockPixels, canvasPixels, isMatte) =>
      blockPixels <=
        (isMatte && !adapter.info?.isFallbackAdapter ? SMALL_MATTE_PIXELS : SMALL_BLOCK_PIXELS) &&
      canvasPixels * BYTES_PER_PIXEL <= maxStorageBufferBindingSize,
    createTexture: gpu.createTexture.bind(gpu),
    createSurface: (hooks) => createSurface(gpu, hooks),
    prepare(pass, program) {
      if (pass !== 'small') return gpu.pipelines.prepare(pass, program);
      const compiling = rasterPipelines(gpu, program).map((pipeline) => gpu.pipelines.prepare(...pipeline));
      return compiling.find(Boolean) && Promise.all(compiling);
    },
    fill(pass, job, target) {
      const { view } = target as ViewedTexture;
      if (isShadowPass(pass)) return gpu.draw([pass], job, plainTarget(view));
      const own = gpu.bindings.bind('fill', [view]);
      const groups = pass === 'field' ? Array(3).fill(Math.ceil(target.width / 8)) : tileGroups(job);
      gpu.compute(pass, job.program, [gpu.bindFrame(job), own], groups);
    },
    finished: gpu.finished,
    destroy() {
      isDone = true;
      gpu.destroy();
    },
  };
}
