// Draws small blocks in compute passes. shaders/webgpu/raster.wgsl has the method.
import { DRAW_WORDS, FEATURE } from 'virtual:shaders/layout';
import type { Job } from '../backend.js';
import type { Program } from '../link.js';
import { BACKDROP_FEATURES } from '../passes.js';
import { type Gpu, tileGroups } from './gpu.js';
import { sampledTarget, type Targets } from './targets.js';

/** Each pixel has four samples of four bytes. */
export const BYTES_PER_PIXEL = 16;
/**
 * The buffer of large tiles holds the arguments of an indirect draw, and then a flag and a list entry for each tile.
 */
const largeTileBytes = (tiles: number): number => (DRAW_WORDS + 2 * tiles) * 4;

/** The pipelines that `rasterize` needs, with their programs. */
export function rasterPipelines(gpu: Gpu, program: Program): [string, Program][] {
  const large = program.features & FEATURE.large;
  const resolving =
    (program.features & BACKDROP_FEATURES) | large | (gpu.format === 'bgra8unorm' ? FEATURE.bgra : 0);
  return [
    ['depth', program],
    ['color', program],
    ['resolve', { features: resolving, effects: [] }],
    ...(large ? [['large', program] as [string, Program]] : []),
  ];
}

export function rasterize(gpu: Gpu, targets: Targets, job: Job, texture: GPUTexture): void {
  const { width, height } = texture;
  const [depth, color, resolve, large] = rasterPipelines(gpu, job.program);
  const bytesPerRow = Math.ceil(width / 64) * 256;
  // The capacity is rounded up to a power of two, so that the buffer isn't reallocated whenever the number of moving
  // tiles changes.
  const capacity = large ? 2 ** Math.ceil(Math.log2(job.tileCount)) : 0;
  const largeTiles = targets.buffer(
    'large',
    largeTileBytes(capacity),
    GPUBufferUsage.COPY_DST | GPUBufferUsage.INDIRECT,
  );
  const pixels = targets.buffer('pixels', bytesPerRow * height, GPUBufferUsage.COPY_SRC);
  const samples = ['nearness', 'colors'].map((name) =>
    targets.buffer(name, width * height * BYTES_PER_PIXEL),
  );
  const views = targets.views(large ? [width, height] : [1, 1]);
  const own = gpu.bindings.bind('raster', [...samples, largeTiles, pixels]);

  const frame = gpu.bindFrame(job);
  if (large) gpu.record().clearBuffer(largeTiles);
  gpu.compute(...depth, [frame, own], tileGroups(job));
  gpu.compute(...color, [frame, own], tileGroups(job));
  if (large) {
    const pass = gpu.record().beginRenderPass(sampledTarget(views));
    pass.setPipeline(gpu.pipelines.get(...large));
    pass.setBindGroup(0, frame);
    pass.setBindGroup(1, gpu.bindings.bind('largeList', [largeTiles]));
    pass.setIndexBuffer(gpu.indices, 'uint16');
    pass.drawIndexedIndirect(largeTiles, 0);
    pass.end();
  }
  const resolving = [gpu.bindFrame(job, 'resolveFrame'), own, gpu.bindings.bind('largeSamples', views)];
  gpu.compute(...resolve, resolving, [Math.ceil(width / 64), Math.ceil(height / 4)]);
  gpu.record().copyBufferToTexture({ buffer: pixels, bytesPerRow }, { texture }, [width, height]);
}
