import type { Program } from './link.js';
import type { DrawPass, FillPass, Load } from './passes.js';
import type { Uniforms } from './uniforms.js';

export type BackendName = 'webgpu' | 'webgl2';

/** Four bytes of colour, one 32-bit word, four words, or four half floats. */
export type TextureFormat = 'color' | 'word' | 'vector' | 'shade';

/** Every resource is a texture: both APIs can read one in any stage. */
export interface Texture {
  readonly width: number;
  readonly height: number;
  write(data: Uint8Array | Uint32Array, top: number, width: number, rows: number): void;
  /** Takes a canvas of the texture's size, without reading it back. */
  copy(canvas: HTMLCanvasElement): void;
  destroy(): void;
}

export interface Job extends Load {
  program: Program;
  uniforms: Uniforms;
  /** By their names in frame.wgsl. A missing one reads as zero. */
  textures: Record<string, Texture | undefined>;
}

/** Where one element's frames go. */
export interface Surface {
  /** Returns the canvas that shows the frame, which may differ from the last one. */
  draw(passes: DrawPass[], job: Job, width: number, height: number): HTMLCanvasElement;
  /** Frees the render targets. The last frame stays. */
  trim(): void;
  destroy(): void;
}

export interface SurfaceHooks {
  /** The last frame is about to be lost: draw it again now. */
  redraw(): void;
  onOutOfMemory(): void;
}

export interface Backend {
  readonly name: BackendName;
  readonly isSoftware: boolean;
  readonly maxTextureSize: number;
  /** It can draw into half floats. */
  readonly hasShadows: boolean;
  /** Whether the `small` pass suits blocks of this size, on a canvas of this many pixels. */
  suitsSmall(blockPixels: number, canvasPixels: number): boolean;
  createTexture(format: TextureFormat, width: number, height: number, onOutOfMemory: () => void): Texture;
  createSurface(hooks: SurfaceHooks): Surface;
  /** Compiles a pass without blocking; returns nothing if it is ready. Unprepared passes compile on use. */
  prepare(pass: FillPass | DrawPass, program: Program): Promise<unknown> | undefined;
  fill(pass: FillPass, job: Job, target: Texture): void;
  /** Resolves once the GPU has done all that was submitted, or is lost. */
  finished(): Promise<unknown>;
  destroy(): void;
}

/** Gives nothing where the API is missing. `onLost` may also be called after `destroy`. */
export type OpenBackend = (onLost: () => void) => Promise<Backend | undefined>;

export const TEXEL_BYTES: Record<TextureFormat, number> = { color: 4, word: 4, vector: 16, shade: 8 };
