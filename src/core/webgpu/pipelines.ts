import { TEXTURE_NAMES } from 'virtual:shaders/layout';
import wgsl from 'virtual:shaders/wgsl';
import { featuresOf } from '../backend.js';
import { warn } from '../../util/failure.js';
import { isSameList } from '../../util/math.js';
import { STAGE_ALL, STAGE_COMPUTE } from './flags.js';

export const DEPTH_FORMAT = 'depth24plus';
export const SAMPLES = 4;
/** The passes of a frame, on each of the two states, with room to spare. */
const KEPT_GROUPS = 8;

type Pipeline = GPURenderPipeline & GPUComputePipeline;
type Resource = GPUBuffer | GPUTextureView;
type Entry = Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>;

const STORAGE: Entry = { buffer: { type: 'storage' } };
/** Group 1 of the passes that have one: its first binding, and its entries. */
const OWN_GROUPS: Record<string, [number, ...Entry[]]> = {
  fill: [0, { storageTexture: { format: 'rgba32uint' } }],
  raster: [
    1,
    STORAGE,
    STORAGE,
    STORAGE,
    STORAGE,
    { texture: { multisampled: true, sampleType: 'unfilterable-float' } },
    { texture: { multisampled: true, sampleType: 'depth' } },
  ],
  large: [7, { buffer: { type: 'read-only-storage' } }],
};
const GROUP_OF: Record<string, string> = {
  field: 'fill',
  simulate: 'fill',
  depth: 'raster',
  color: 'raster',
  resolve: 'raster',
  large: 'large',
};

/** A pipeline for each entry point and set of features, made when first needed. */
export class Pipelines {
  readonly #device: GPUDevice;
  readonly #format: GPUTextureFormat;
  readonly #layouts: Record<string, GPUBindGroupLayout> = {};
  readonly #modules: Record<string, GPUShaderModule> = {};
  readonly #bound: Record<string, [Resource[], GPUBindGroup][]> = {};
  readonly #ready: Record<string, Pipeline> = {};
  readonly #compiling: Record<string, Promise<unknown>> = {};

  constructor(device: GPUDevice, format: GPUTextureFormat) {
    this.#device = device;
    this.#format = format;
    const textures = TEXTURE_NAMES.map((name): Entry => ({
      texture: { sampleType: /colors/i.test(name) ? 'float' : 'uint' },
    }));
    const groups: typeof OWN_GROUPS = { ...OWN_GROUPS, frame: [0, { buffer: {} }, ...textures] };
    for (const [name, [first, ...entries]] of Object.entries(groups)) {
      const visibility = name === 'frame' || name === 'large' ? STAGE_ALL : STAGE_COMPUTE;
      this.#layouts[name] = device.createBindGroupLayout({
        entries: entries.map((entry, index) => ({ ...entry, binding: first + index, visibility })),
      });
    }
  }

  /** Making groups afresh would be a tenth of a fast frame, so the latest of each kind are kept. */
  bind(group: string, resources: Resource[]): GPUBindGroup {
    const latest = (this.#bound[group] ??= []);
    for (const [had, made] of latest) if (isSameList(had, resources)) return made;
    const first = OWN_GROUPS[group]?.[0] ?? 0;
    const entries = resources.map((resource, index) => ({
      binding: first + index,
      resource: 'size' in resource ? { buffer: resource } : resource,
    }));
    const made = this.#device.createBindGroup({ layout: this.#layouts[group], entries });
    if (latest.push([resources, made]) > KEPT_GROUPS) latest.shift();
    return made;
  }

  get(name: string, features: number): Pipeline {
    return (this.#ready[name + featuresOf(name, features)] ??= this.#create(name, features, '') as Pipeline);
  }

  prepare(name: string, features: number): Promise<unknown> | undefined {
    const key = name + featuresOf(name, features);
    if (this.#ready[key]) return;
    return (this.#compiling[key] ??= (this.#create(name, features, 'Async') as Promise<Pipeline>).then(
      (pipeline) => (this.#ready[key] = pipeline),
      (error) => {
        // A device that can't compile our shaders is as good as lost, and WebGL2 may do better.
        if (error.reason) warn(`WebGPU: ${error.message}`);
        this.#device.destroy();
        return this.#device.lost;
      },
    ));
  }

  #create(name: string, wanted: number, timing: '' | 'Async'): unknown {
    const device = this.#device;
    const features = featuresOf(name, wanted);
    const module = (this.#modules[`${features} ${wgsl.code.length}`] ??= device.createShaderModule({
      code: `const FEATURES=${features}u;${wgsl.code}`,
    }));
    const group = GROUP_OF[name];
    const layout = device.createPipelineLayout({
      bindGroupLayouts: ['frame', ...(group ? [group] : [])].map((key) => this.#layouts[key]),
    });
    if (group && group !== 'large') {
      return device[`createComputePipeline${timing}`]({
        layout,
        compute: { module, entryPoint: `${name}Compute` },
      });
    }
    return device[`createRenderPipeline${timing}`]({
      layout,
      vertex: { module, entryPoint: `${name}Vertex` },
      fragment: {
        module,
        entryPoint: `${group ? 'cube' : name}Fragment`,
        targets: [{ format: this.#format }],
      },
      primitive: { topology: name === 'backdrop' ? 'triangle-strip' : 'triangle-list' },
      depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'less' },
      multisample: { count: SAMPLES },
    });
  }
}
