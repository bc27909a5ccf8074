import type { Program } from './link.js';
import type { DrawPass, FillPass, DrawCounts } from './passes.js';
import type { Uniforms } from './uniforms.js';

export type BackendName = 'webgpu' | 'webgl2';

/**
 * What one texel holds: `color` has four bytes, `word` one 32-bit integer, `vector` four of those, and `shadow` four
 * half floats.
 */
export type TextureFormat = 'color' | 'word' | 'vector' | 'shadow';

/** All data on the GPU is kept in textures, because both WebGPU and WebGL2 can read those in any shader stage. */
export interface Texture {
  readonly width: number;
  readonly height: number;
  write(data: Uint8Array | Uint32Array, top: number, width: number, rows: number): void;
  /** Uploads the pixels of a 2D canvas that has the same size as the texture. */
  copy(canvas: HTMLCanvasElement): void;
  destroy(): void;
}

/** Everything that a pass needs in order to run. */
export interface Job extends DrawCounts {
  program: Program;
  uniforms: Uniforms;
  /** The textures, by their names in frame.wgsl. One that is missing reads as zero. */
  textures: Record<string, Texture | undefined>;
}

/** The canvas and the render targets that one element draws to. */
export interface Surface {
  /** Returns the canvas that shows the frame, which may differ from the last one. */
  draw(passes: DrawPass[], job: Job, width: number, height: number): HTMLCanvasElement;
  /** Frees the render targets. The last frame stays. */
  trim(): void;
  destroy(): void;
}

export interface SurfaceHooks {
  /** Called when the canvas is about to lose its pixels, so the last frame must be drawn again. */
  redraw(): void;
  onOutOfMemory(): void;
}

export interface Backend {
  readonly name: BackendName;
  readonly maxTextureSize: number;
  /** Whether it can render to half-float textures, which shadows need. */
  readonly hasShadows: boolean;
  /** Whether the `small` pass suits blocks of this size, on a canvas of this many pixels. */
  suitsSmall(blockPixels: number, canvasPixels: number): boolean;
  createTexture(format: TextureFormat, width: number, height: number, onOutOfMemory: () => void): Texture;
  createSurface(hooks: SurfaceHooks): Surface;
  /** Compiles a pass without blocking; returns nothing if it is ready. Unprepared passes compile on use. */
  prepare(pass: FillPass | DrawPass, program: Program): Promise<unknown> | undefined;
  /** Runs a pass that writes to a texture, and not to the canvas. */
  fill(pass: FillPass, job: Job, target: Texture): void;
  /** Resolves once the GPU has done all that was submitted, or is lost. */
  finished(): Promise<unknown>;
  destroy(): void;
}

/**
 * Says that a back end can't go on: its device is `lost`, or the browser has `refused` one of our own shaders, which a
 * new device would not change. It may also be called after `destroy`.
 */
export type OnBroken = (cause: 'lost' | 'refused') => void;

export const TEXEL_BYTES: Record<TextureFormat, number> = { color: 4, word: 4, vector: 16, shadow: 8 };
