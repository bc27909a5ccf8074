import type { Program } from './link.js';
import type { DrawPass, FillPass, DrawCounts } from './passes.js';
import type { BackendName, Texture, TextureBackend, TextureFormat } from './texture.js';
import type { Uniforms } from './uniforms.js';

export type { BackendName, Texture, TextureFormat };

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

export interface Backend extends TextureBackend {
  readonly maxTextureSize: number;
  /** Whether it can render to half-float textures, which shadows need. */
  readonly hasShadows: boolean;
  /** Whether the `small` pass suits blocks of this size and look, on a canvas of this many pixels. */
  suitsSmall(blockPixels: number, canvasPixels: number, isMatte: boolean): boolean;
  createSurface(hooks: SurfaceHooks): Surface;
  /** Compiles a pass without blocking; returns nothing if it is ready. Unprepared passes compile on use. */
  prepare(pass: FillPass | DrawPass, program: Program): Promise<unknown> | undefined;
  /** Runs a pass that writes to a texture, and not to the canvas. */
  fill(pass: FillPass, job: Job, target: Texture): void;
  destroy(): void;
}

/**
 * Says that a back end can't go on: its device is `lost`, or the browser has `refused` one of our own shaders, which a
 * new device would not change. It may also be called after `destroy`.
 */
export type OnBroken = (cause: 'lost' | 'refused') => void;

export const TEXEL_BYTES: Record<TextureFormat, number> = { color: 4, word: 4, vector: 16, shadow: 8 };
