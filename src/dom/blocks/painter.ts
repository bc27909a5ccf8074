// Draws the frames of a flight on a canvas that covers the window. It uses the core as an element's runtime does.
import { EYE_DISTANCE } from 'virtual:shaders/layout';
import type { Backend } from '../../core/backend.js';
import type { Mapping } from '../../core/formation.js';
import type { Quality } from '../../core/governor.js';
import type { Scene } from '../../core/scene.js';
import type { RunningEffect, Shot } from '../../core/shot.js';
import type { PixelBlocks } from '../../element/pixel-blocks.js';
import { lookOf } from '../../runtime/look.js';
import type { Rect } from '../../util/geometry.js';
import { pixelRatioFor } from '../paintings.js';
import type { Gpu, Tools } from './types.js';
import { viewport } from './view.js';

/** Blocks take the path of large cubes whatever their size, so that one set of shaders serves every flight. */
const BLOCK_PIXELS = 14;
/** Each picture has a texture of its own size, which the blocks cover exactly. So this can be any square. */
const SQUARE = { width: 1, height: 1 };
const SHARP_BOX = { ...SQUARE, exact: { x: 0, y: 0, ...SQUARE }, inCss: SQUARE, resolution: 1 };
/** Pages are paler than most pictures, and the usual shadow would look dirty on their blocks. */
const PAPER_SHADOW = 0.3;
const AT_REST = { trails: [], hasState: false, returnSeconds: 1, chaos: 1, readsHeap: false };
const FROM_THE_FRONT = { pitch: 0, yaw: 0, spin: 0, magnification: 1, slab: 0 };

export interface FlightFrame {
  /** The rectangle of the viewport that both pictures fill. It travels from the one element to the other. */
  box: Rect;
  mapping: Mapping;
  effect: RunningEffect;
  change: number;
  /** The blocks have the colour of the page where their pieces are clear. */
  isOnPaper: boolean;
}

export class Painter {
  /** Called when the canvas has been replaced, and the new one must go into the page. */
  onErased = (): void => {};
  readonly #settings: PixelBlocks;
  readonly #scene: Scene;

  /** All that it holds on the GPU is freed when the signal aborts. */
  static async open(
    settings: PixelBlocks,
    tools: Tools,
    signal: AbortSignal,
    onFailed: () => void,
  ): Promise<Painter> {
    const { GPU } = await tools.RUNTIME.load();
    signal.throwIfAborted();
    const lease = new GPU.Lease(onFailed);
    let painter: Painter | undefined = undefined;
    signal.addEventListener('abort', () => (painter?.destroy(), lease.end()));
    const backend = await lease.acquire(settings.backend, signal);
    signal.throwIfAborted();
    return (painter = new Painter(GPU, backend, settings, onFailed));
  }

  private constructor(gpu: Gpu, backend: Backend, settings: PixelBlocks, onFailed: () => void) {
    this.#settings = settings;
    // Memory runs out in the middle of a frame, which must end first.
    const onTooLarge = (): void => queueMicrotask(onFailed);
    this.#scene = new gpu.Scene(backend, {
      redraw: () => this.onErased(),
      onCanvasTooLarge: onTooLarge,
      onGridTooLarge: onTooLarge,
    });
  }

  /** Compiles the shaders of a frame. Returns nothing if they are ready. */
  prepare(frame: FlightFrame, quality: Quality): Promise<unknown> | undefined {
    return this.#scene.prepare(this.#shotOf(frame, quality));
  }

  draw(frame: FlightFrame, quality: Quality): HTMLCanvasElement {
    return this.#scene.draw(this.#shotOf(frame, quality));
  }

  finished(): Promise<unknown> {
    return this.#scene.backend.finished();
  }

  destroy(): void {
    this.#scene.destroy();
  }

  #shotOf({ box, mapping, effect, change, isOnPaper }: FlightFrame, given: Quality): Shot {
    const [settings, view] = [this.#settings, viewport()];
    const { resolution, hasSoftShadows } =
      settings.quality === 'full' ? { resolution: 1, hasSoftShadows: true } : given;
    const windowSide = Math.max(view.width, view.height);
    const scale = Math.min(pixelRatioFor(view) * resolution, this.#scene.backend.maxTextureSize / windowSide);
    const [width, height] = [view.width, view.height].map((side) => Math.round(side * scale));
    const [across, down] = [width / view.width, height / view.height];
    const size = { width: box.width * across, height: box.height * down };
    const zoom = Math.max(size.width, size.height);
    const { seed, bevel, gloss, shadow, lightAngle } = settings;
    const plainCubes = {
      seed,
      bevel,
      gloss,
      shadow,
      lightAngle,
      gap: 0,
      depth: 0,
      shape: 'cube',
      palette: '',
    } as PixelBlocks;
    const blocks = { formations: mapping.formations, looks: { picture: 'photo', model: 'photo' } } as const;
    return {
      action: {
        ...AT_REST,
        ...FROM_THE_FRONT,
        mapping,
        here: 0,
        next: 1,
        change,
        effects: [effect],
        isLocal: false,
        hasOwnEasing: settings.easing === 'auto',
      },
      look: {
        ...lookOf(plainCubes, blocks, false, hasSoftShadows),
        castsAtRest: false,
        ...(isOnPaper && { fillAngle: 0, shadow: shadow === 'auto' ? PAPER_SHADOW : shadow }),
      },
      framing: {
        ...size,
        canvas: { x: -box.x * across, y: -box.y * down, width, height },
        zoom,
        eye: (EYE_DISTANCE * windowSide * scale) / zoom,
      },
      sharpBox: SHARP_BOX,
      offsetsVersion: 0,
      blockPixels: BLOCK_PIXELS,
    };
  }
}
