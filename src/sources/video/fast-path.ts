// Takes the frames of a playing video straight to the GPU, for as long as that is known to give the right pixels.
import type { TextureBackend, Texture } from '../../core/texture.js';
import type { Gpu } from '../../core/webgpu/gpu.js';
import { createContext } from '../../util/canvas.js';
import type { Rect } from '../../util/geometry.js';
import type { Placing } from '../live-formation.js';
import { compareFrame } from './compare.js';
import type { Scaler } from './scaler.js';
import { webGl2Scaler } from './webgl2.js';
import { webGpuScaler } from './webgpu.js';

/** A comparison reads pixels back, so the frames from one to the next grow by this factor while its verdict holds. */
const FIRST_INTERVAL_FRAMES = 4;
const INTERVAL_GROWTH = 4;
/** There is a mask for the cells, and one for the photo look's texture. Older ones belong to textures that have gone. */
const MAX_MASKS = 2;

interface Mask {
  key: string;
  /** Its alpha says where the picture shows, within its round corners. */
  texture: Texture;
  place: Rect;
}

/** It serves one video on one back end. */
export class FastPath {
  readonly backend: TextureBackend;
  readonly #video: HTMLVideoElement;
  readonly #opening: Promise<Scaler>;
  readonly #masks = new Map<Texture, Mask>();
  /** This is set only while the last comparison found no fault. */
  #trusted?: Scaler;
  #comparing: Promise<unknown> = Promise.resolve();
  #nextComparison = 0;
  #interval = FIRST_INTERVAL_FRAMES;

  constructor(video: HTMLVideoElement, backend: TextureBackend) {
    [this.#video, this.backend] = [video, backend];
    this.#opening =
      backend.name === 'webgpu' ? webGpuScaler(backend.context as Gpu, video) : webGl2Scaler(backend, video);
  }

  /** Returns whether it drew. `version` counts the video's frames. */
  draw(target: Texture, placing: Placing, version: number): boolean {
    if (version >= this.#nextComparison) this.#comparing = this.#compare(version);
    if (!this.#trusted) return false;
    const { place, texture } = this.#maskFor(target, placing);
    try {
      this.#trusted.draw(target, place, texture, version);
      return true;
    } catch {
      // WebGPU throws between a seek and its frame. If the video has become unreadable, the canvas will say so.
      return false;
    }
  }

  async destroy(): Promise<void> {
    for (const { texture } of this.#masks.values()) texture.destroy();
    const [opened] = await Promise.allSettled([this.#opening, this.#comparing]);
    if (opened.status === 'fulfilled') opened.value.destroy();
  }

  async #compare(version: number): Promise<void> {
    this.#nextComparison = Infinity;
    try {
      const scaler = await this.#opening;
      const hasFrame = this.#video.readyState >= this.#video.HAVE_CURRENT_DATA;
      const verdict = hasFrame ? await compareFrame(this.#video, scaler, this.backend) : 'unclear';
      if (verdict !== 'unclear') this.#trusted = verdict === 'same' ? scaler : undefined;
      this.#nextComparison = version + this.#interval;
      this.#interval *= INTERVAL_GROWTH;
    } catch {
      // The browser refuses the shader or the video, as Firefox's WebGPU does. It is not asked again.
      this.#trusted = undefined;
    }
  }

  #maskFor(target: Texture, placing: Placing): Mask {
    const masks = this.#masks;
    let mask = masks.get(target);
    masks.delete(target);
    if (mask?.key !== placing.key) {
      mask?.texture.destroy();
      mask = this.#paintMask(target, placing);
    }
    // A map keeps its order, so the mask that was used longest ago is the first.
    masks.set(target, mask);
    if (masks.size > MAX_MASKS) {
      const [[oldest, { texture }]] = masks;
      texture.destroy();
      masks.delete(oldest);
    }
    return mask;
  }

  #paintMask({ width, height }: Texture, placing: Placing): Mask {
    const context = createContext(width, height, true);
    let place!: Rect;
    placing.paint(context, (_, wide, tall) => {
      const { a: across, d: down, e: x, f: y } = context.getTransform();
      place = { x, y, width: wide * across, height: tall * down };
      context.fillRect(0, 0, wide, tall);
    });
    const texture = this.backend.createTexture('color', width, height, () => {});
    texture.copy(context.canvas);
    return { key: placing.key, texture, place };
  }
}
