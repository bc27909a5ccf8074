import { CUBE_INDICES, TILE } from 'virtual:shaders/layout';
import type { Program } from './link.js';

export type BackendName = 'webgpu' | 'webgl2';

/** Four bytes of colour, one 32-bit word, or four words. */
export type TextureFormat = 'color' | 'word' | 'vector';

/** Every resource is a texture: both APIs can read one in any stage. */
export interface Texture {
  readonly width: number;
  readonly height: number;
  write(data: Uint8Array | Uint32Array, top: number, width: number, rows: number): void;
  /** Takes a canvas of the texture's size, without reading it back. */
  copy(canvas: HTMLCanvasElement): void;
  destroy(): void;
}

export type FillPass = 'field' | 'simulate';
/** `small` draws cubes of a few pixels in whatever way is fastest on the back end. */
export type DrawPass = 'backdrop' | 'cube' | 'shape' | 'small';

export interface Job {
  program: Program;
  uniforms: Float32Array<ArrayBuffer>;
  /** By their names in frame.wgsl. A missing one reads as zero. */
  textures: Record<string, Texture | undefined>;
  tileCount: number;
  shapeVertices: number;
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

/** Each tile of blocks is one instance or workgroup. */
export const TILE_BLOCKS = TILE * TILE;
export const TEXEL_BYTES: Record<TextureFormat, number> = { color: 4, word: 4, vector: 16 };

/** The faces at +x, +y and +z of each cube in a tile. A corner's bits are its x, y and z. */
export function cubeIndices(): Uint16Array<ArrayBuffer> {
  const corners = [7, 4, 5, 7, 6, 4, 7, 5, 1, 7, 1, 3, 7, 3, 2, 7, 2, 6];
  return new Uint16Array(TILE_BLOCKS * CUBE_INDICES).map(
    (_, at) => Math.floor(at / CUBE_INDICES) * 8 + corners[at % CUBE_INDICES],
  );
}

const PLAIN: Program = { features: 0, effects: [] };

/** The backdrop is the same under every effect, so it compiles once. */
export function programOf(pass: string, program: Program): Program {
  return pass === 'backdrop' ? PLAIN : program;
}
