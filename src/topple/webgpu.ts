import type { Texture } from '../core/texture.js';
import type { Gpu, ViewedTexture } from '../core/webgpu/gpu.js';
import { ROW } from './constants.js';
import { INPUTS, type OpenPasses, PASS_NAMES, type PassName } from './passes.js';
import { wgsl } from './solver.wgsl?passes';

const WORKGROUP = 64;
const SUMMARY_BYTES = ROW * 16;
const OUTPUTS: Record<PassName, number> = { scatter: 0, gather: 3, advance: 4, pose: 1, summarize: 0 };

function layoutOf(device: GPUDevice, outputs: number): GPUBindGroupLayout {
  const entries = [
    ...INPUTS.map(() => ({ texture: { sampleType: 'uint' } }) as const),
    ...Array(2).fill({ buffer: { type: 'storage' } }),
    ...Array(outputs).fill({ storageTexture: { format: 'rgba32uint' } }),
  ];
  return device.createBindGroupLayout({
    entries: entries.map((entry, binding) => ({ ...entry, binding, visibility: GPUShaderStage.COMPUTE })),
  });
}

export async function compileForWebGpu(gpu: Gpu): Promise<OpenPasses> {
  const { device } = gpu;
  const module = device.createShaderModule({ code: wgsl });
  const compile = async (entryPoint: PassName): Promise<[PassName, GPUComputePipeline]> => {
    const layout = device.createPipelineLayout({ bindGroupLayouts: [layoutOf(device, OUTPUTS[entryPoint])] });
    return [entryPoint, await device.createComputePipelineAsync({ layout, compute: { module, entryPoint } })];
  };
  const pipelines = new Map(await Promise.all(PASS_NAMES.map(compile)));

  return (gridSize, onOutOfMemory) => {
    const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    const [grid, summary, readable] = [
      [gridSize * 4, STORAGE | COPY_DST],
      [SUMMARY_BYTES, STORAGE | COPY_SRC],
      [SUMMARY_BYTES, MAP_READ | COPY_DST],
    ].map(([size, usage]) => gpu.allocate(() => device.createBuffer({ size, usage }), onOutOfMemory));
    const groups = new WeakMap<Texture[], Partial<Record<PassName, GPUBindGroup>>>();

    function dispatch(
      name: PassName,
      inputs: Texture[],
      outputs: Texture[],
      width: number,
      height: number,
    ): void {
      const pipeline = pipelines.get(name)!;
      const viewsOf = (textures: Texture[]): GPUTextureView[] =>
        textures.map((each) => (each as ViewedTexture).view);
      if (!groups.has(inputs)) groups.set(inputs, {});
      const group = (groups.get(inputs)![name] ??= device.createBindGroup({
        layout: pipeline.getBindGroupLayout(0),
        entries: [...viewsOf(inputs), { buffer: grid }, { buffer: summary }, ...viewsOf(outputs)].map(
          (resource, binding) => ({ binding, resource }),
        ),
      }));
      gpu.dispatch(pipeline, [group], [width / WORKGROUP, height]);
    }

    return {
      scatter: (inputs) => dispatch('scatter', inputs, [], ROW, inputs[1].height),
      run: (name, inputs, outputs) => dispatch(name, inputs, outputs, outputs[0].width, outputs[0].height),
      async summarize(inputs) {
        dispatch('summarize', inputs, [], ROW, 1);
        gpu.record().copyBufferToBuffer(summary, 0, readable, 0, SUMMARY_BYTES);
        gpu.flush();
        try {
          await readable.mapAsync(GPUMapMode.READ);
          return new Float32Array(readable.getMappedRange().slice(0));
        } catch {
          return undefined;
        } finally {
          readable.unmap();
        }
      },
      clearGrid: () => gpu.record().clearBuffer(grid),
      destroy() {
        gpu.flush();
        for (const buffer of [grid, summary, readable]) buffer.destroy();
      },
    };
  };
}
