import { TEXTURES } from 'virtual:shaders/layout';
import { core, library } from 'virtual:shaders/wgsl';
import { isSameList } from '../../util/math.js';
import { programOf } from '../backend.js';
import { keyOf, link, type LinkedEffect, ownCode, type Program } from '../link.js';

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

/** A pipeline for each entry point and program, made when first needed. */
export class Pipelines {
  readonly #device: GPUDevice;
  readonly #format: GPUTextureFormat;
  readonly #onBroken: (message: string) => void;
  readonly #layouts: Record<string, GPUBindGroupLayout> = {};
  readonly #modules: Record<string, GPUShaderModule> = {};
  readonly #bound: Record<string, [Resource[], GPUBindGroup][]> = {};
  readonly #ready: Record<string, Pipeline> = {};
  readonly #compiling: Record<string, Promise<unknown>> = {};

  constructor(device: GPUDevice, format: GPUTextureFormat, onBroken: (message: string) => void) {
    this.#onBroken = onBroken;
    const { VERTEX, FRAGMENT, COMPUTE } = GPUShaderStage;
    this.#device = device;
    this.#format = format;
    const textures = TEXTURES.map(({ holdsWords }): Entry => ({
      texture: { sampleType: holdsWords ? 'uint' : 'float' },
    }));
    const groups: typeof OWN_GROUPS = { ...OWN_GROUPS, frame: [0, { buffer: {} }, ...textures] };
    for (const [name, [first, ...entries]] of Object.entries(groups)) {
      const visibility = name === 'frame' || name === 'large' ? VERTEX | FRAGMENT | COMPUTE : COMPUTE;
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

  get(name: string, wanted: Program): Pipeline {
    const program = programOf(name, wanted);
    return (this.#ready[`${name} ${keyOf(program)}`] ??= this.#create(name, program, '') as Pipeline);
  }

  prepare(name: string, wanted: Program): Promise<unknown> | undefined {
    const program = programOf(name, wanted);
    const key = `${name} ${keyOf(program)}`;
    if (this.#ready[key]) return;
    return (this.#compiling[key] ??= (this.#create(name, program, 'Async') as Promise<Pipeline>).then(
      (pipeline) => (this.#ready[key] = pipeline),
      async (error) => {
        const verdicts = await Promise.all(program.effects.map((effect) => this.#turnOffIfBad(effect)));
        if (!verdicts.includes(true)) this.#onBroken(error.message);
      },
    ));
  }

  /** Compiles one effect with nothing but the library. It comes first, so that its lines keep their numbers. */
  async #turnOffIfBad(effect: LinkedEffect): Promise<boolean> {
    const module = this.#createModule(ownCode('wgsl', effect).join(''), 0);
    const { messages } = await module.getCompilationInfo();
    const error = messages.find(({ type }) => type === 'error');
    if (error) effect.turnOff(`line ${error.lineNum} of its WGSL`, error.message);
    return !!error;
  }

  /** Errors are told by the pipeline that uses it, and not as faults of the device. */
  #createModule(code: string, features: number): GPUShaderModule {
    this.#device.pushErrorScope('validation');
    const module = this.#device.createShaderModule({
      code: `${code}\nconst FEATURES=${features}u;${library}`,
    });
    this.#device.popErrorScope().catch(() => {});
    return module;
  }

  #create(name: string, program: Program, timing: '' | 'Async'): unknown {
    const device = this.#device;
    const module = (this.#modules[keyOf(program)] ??= this.#createModule(
      link('wgsl', program.effects) + core,
      program.features,
    ));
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
