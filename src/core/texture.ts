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

/** The part of a back end that a source needs in order to fill a texture by itself. */
export interface TextureBackend {
  readonly name: BackendName;
  /** The `Gpu` or the WebGL context, for code that loads later and draws by itself. */
  readonly context: unknown;
  createTexture(format: TextureFormat, width: number, height: number, onOutOfMemory: () => void): Texture;
  /** Resolves once the GPU has done all that was submitted, or is lost. */
  finished(): Promise<unknown>;
}
