import { FEATURE } from 'virtual:shaders/layout';
import shaders from 'virtual:shaders/wgsl';
import library from 'virtual:shaders/wgsl-library';
import { keyOf, link, type LinkedEffect, ownCode, type Program } from '../link.js';
import { type DrawPass, isShadowPass, isUnderPass, blendStateOf, PASSES, programOf } from '../passes.js';
import type { Bindings, GroupName } from './bindings.js';

export const DEPTH_FORMAT = 'depth24plus';
export const SHADOW_FORMAT = 'rgba16float';
export const SAMPLES = 4;

export type OnError = (cause: 'lost' | 'refused', message: string) => void;
type Pipeline = GPURenderPipeline & GPUComputePipeline;

/** The compute passes, and the groups that each binds. */
const COMPUTING: Record<string, GroupName[]> = {
  field: ['frame', 'fill'],
  simulate: ['frame', 'fill'],
  depth: ['frame', 'raster'],
  color: ['frame', 'raster'],
  resolve: ['resolveFrame', 'raster', 'largeSamples'],
};
const BLENDS: Record<string, GPUBlendComponent> = {
  over: { operation: 'add', srcFactor: 'one', dstFactor: 'one-minus-src-alpha' },
  under: { operation: 'add', srcFactor: 'one-minus-dst-alpha', dstFactor: 'one' },
  max: { operation: 'max', srcFactor: 'one', dstFactor: 'one' },
};

/** Returns the number of samples in each pixel of a pass's target. 0 means one sample and no depth buffer. */
export function samplesOf(pass: string, features: number): number {
  if (isShadowPass(pass) || features & FEATURE.still) return 0;
  return features & FEATURE.outlined ? 1 : isUnderPass(pass) ? 0 : SAMPLES;
}

/** A pipeline for each entry point and program, made when first needed. */
export class Pipelines {
  readonly #device: GPUDevice;
  readonly #format: GPUTextureFormat;
  readonly #onBroken: OnError;
  readonly #bindings: Bindings;
  readonly #modules: Record<string, GPUShaderModule> = {};
  readonly #ready: Record<string, Pipeline> = {};
  readonly #compiling: Record<string, Promise<unknown>> = {};

  constructor(device: GPUDevice, bindings: Bindings, format: GPUTextureFormat, onBroken: OnError) {
    this.#device = device;
    this.#bindings = bindings;
    this.#format = format;
    this.#onBroken = onBroken;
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
        const pagesEffects = program.effects.filter(({ isOurs }) => !isOurs);
        const areFaulty = await Promise.all(pagesEffects.map((effect) => this.#turnOffIfBad(effect)));
        if (!areFaulty.includes(true)) this.#onBroken('refused', error.message);
      },
    ));
  }

  /**
   * Compiles one effect with only the library, to see whether the fault is in that effect. Its code comes first, so
   * that errors have its own line numbers.
   */
  async #turnOffIfBad(effect: LinkedEffect): Promise<boolean> {
    const module = this.#createModule(ownCode('wgsl', effect).join(''), 0);
    const { messages } = await module.getCompilationInfo();
    const error = messages.find(({ type }) => type === 'error');
    if (error) effect.turnOff(`line ${error.lineNum} of its WGSL`, error.message);
    return !!error;
  }

  /**
   * The error scope keeps a compile error from counting as a broken device. The pipeline that uses the module reports
   * it.
   */
  #createModule(code: string, features: number): GPUShaderModule {
    this.#device.pushErrorScope('validation');
    const module = this.#device.createShaderModule({
      code: `${code}\nconst FEATURES=${features}u;${library.code}`,
    });
    this.#device.popErrorScope().catch(() => {});
    return module;
  }

  #create(name: string, program: Program, timing: '' | 'Async'): unknown {
    const device = this.#device;
    const module = (this.#modules[keyOf(program)] ??= this.#createModule(
      link('wgsl', program.effects) + shaders.core,
      program.features,
    ));
    if (COMPUTING[name]) {
      return device[`createComputePipeline${timing}`]({
        layout: this.#bindings.layout(COMPUTING[name]),
        compute: { module, entryPoint: `${name}Compute` },
      });
    }
    // The `large` pass draws the blocks that are too large for the compute passes, with the usual cube shaders.
    const isLarge = name === 'large';
    const cubes = program.features & FEATURE.matte ? 'matte' : 'glossy';
    const { shader, primitives } = PASSES[isLarge ? cubes : (name as DrawPass)];
    const { blend, depth } = blendStateOf(name, program.features);
    const samples = samplesOf(name, program.features);
    const target = {
      format: isShadowPass(name) ? SHADOW_FORMAT : this.#format,
      blend: blend && { color: BLENDS[blend], alpha: BLENDS[blend] },
    };
    return device[`createRenderPipeline${timing}`]({
      layout: this.#bindings.layout(isLarge ? ['frame', 'largeList'] : ['frame']),
      vertex: { module, entryPoint: `${shader}${isLarge ? 'Large' : ''}Vertex` },
      fragment: { module, entryPoint: `${shader}Fragment`, targets: [target] },
      primitive: { topology: primitives === 'strip' ? 'triangle-strip' : 'triangle-list' },
      depthStencil: samples
        ? {
            format: DEPTH_FORMAT,
            depthWriteEnabled: depth === 'write',
            depthCompare: depth ? 'less' : 'always',
          }
        : undefined,
      multisample: { count: samples || 1 },
    });
  }
}
