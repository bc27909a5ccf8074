import { Failure } from '../util/failure.js';
import { type Backend, TEXEL_BYTES, type Texture, type TextureFormat } from './backend.js';
import type { Detail, Formation, DetailLayout } from './formation.js';

export type Words = Uint32Array | Int32Array | Float32Array;

export function asWords(data: Words): Uint32Array {
  return new Uint32Array(data.buffer, data.byteOffset, data.length);
}

/** A video or a canvas can become unreadable at any frame, as when cross-origin pixels are drawn into it. */
function copyFrame(texture: Texture, draw: () => unknown, read: () => HTMLCanvasElement): void {
  try {
    if (!draw()) texture.copy(read());
  } catch (error) {
    const code = (error as Error).name === 'SecurityError' ? 'cors' : 'unsupported';
    throw new Failure(code, `The source can no longer be read. ${error}`);
  }
}

interface Held {
  texture: Texture;
  bytes: number;
  version?: number | string;
}

/** A cache of textures, keyed by the data that they hold. The data is uploaded again only when its version changes. */
export class TextureStore {
  /** An array is stored in a texture whose rows have 2 to this power elements. */
  readonly listShift: number;
  bytes = 0;
  readonly #held = new Map<unknown, Held>();
  readonly #backend: Backend;
  readonly #onOutOfMemory: () => void;

  constructor(backend: Backend, onOutOfMemory: () => void) {
    this.#backend = backend;
    this.#onOutOfMemory = onOutOfMemory;
    this.listShift = Math.floor(Math.log2(backend.maxTextureSize));
  }

  get(
    key: unknown,
    format: TextureFormat,
    width: number,
    height: number,
    upload?: (texture: Texture) => void,
    version: number | string = 0,
  ): Texture {
    let held = this.#held.get(key);
    if (held?.texture.width !== width || held.texture.height !== height) {
      this.#drop(key);
      if (height > this.#backend.maxTextureSize) this.#onOutOfMemory();
      const texture = this.#backend.createTexture(format, width, height, this.#onOutOfMemory);
      held = { texture, bytes: width * height * TEXEL_BYTES[format] };
      this.#held.set(key, held);
      this.bytes += held.bytes;
    }
    if (held.version !== version) upload?.(held.texture);
    held.version = version;
    return held.texture;
  }

  colors(formation: Formation): Texture {
    const { columns, rows, colors, live } = formation;
    const upload = (texture: Texture): void =>
      live
        ? copyFrame(texture, () => live.draw?.(texture, this.#backend), live.read)
        : texture.write(colors!, 0, columns, rows);
    return this.get(formation, 'color', columns, rows, upload, live?.version);
  }

  detail(detail: Detail, layout: DetailLayout, redraw: () => void): Texture {
    const onSharper = (): unknown => this.#held.has(detail) && redraw();
    const upload = (texture: Texture): void =>
      copyFrame(
        texture,
        () => detail.draw?.(texture, this.#backend, layout),
        () => detail.read(layout, onSharper),
      );
    const version = `${detail.version} ${layout.isPixelated} ${Object.values(layout.picture)}`;
    const { width, height } = detail.sizeFor?.(layout) ?? layout;
    return this.get(detail, 'color', width, height, upload, version);
  }

  /** Stores an array of 32-bit values in a texture. Only the first `used` values are uploaded. */
  list(data?: Words, version = 0, key: unknown = data, used = data?.length ?? 0): Texture | undefined {
    if (!data?.length) return;
    const width = Math.min(data.length, 2 ** this.listShift);
    const [rows, rest] = [Math.floor(used / width), used % width];
    const upload = (texture: Texture): void => {
      const words = asWords(data);
      if (rows) texture.write(words, 0, width, rows);
      if (rest) texture.write(words.subarray(used - rest, used), rows, rest, 1);
    };
    return this.get(key, 'word', width, Math.ceil(data.length / width), upload, version);
  }

  /** Frees every texture that is not listed in `kept`, either itself or by its key. */
  keepOnly(kept: unknown[]): void {
    for (const [key, { texture }] of this.#held) {
      if (!kept.includes(key) && !kept.includes(texture)) this.#drop(key);
    }
  }

  #drop(key: unknown): void {
    const held = this.#held.get(key);
    held?.texture.destroy();
    this.bytes -= held?.bytes ?? 0;
    this.#held.delete(key);
  }
}
