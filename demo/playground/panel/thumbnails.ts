import type { PixelBlocks } from 'pixel-blocks';
import { isMarkedSlide, type Scene, type Settings } from '../../scene/scene.js';
import { wander } from '../../scene/wander.js';
import { capture, frameFor } from '../export/capture.js';
import { offstage, rehearse } from '../offstage.js';
import { bare, withSettings } from '../state/edits.js';
import { type Preset, withPreset } from '../state/presets.js';
import { isSameScene } from '../state/store.js';

const BOX = { width: '288', height: '180', bleed: '0.08', 'magnet-radius': '0.25', 'erase-radius': '0.14' };
const PIXELS = 240;
/** Typing a text changes the source with each letter. */
const QUIET_MS = 300;
const POINTER_STEPS = 6;
const COARSENING = 2.5;
const PHOTO_GRID = 22;

/** At the size of a thumbnail, the scene's own blocks would be too small to tell apart. */
function coarser({ sources: [source], settings: { grid, look } }: Scene): Settings {
  if (!source || isMarkedSlide(source)) return {};
  return grid
    ? { grid: `${Math.round(Number(grid) / COARSENING)}` }
    : { grid: `${PHOTO_GRID}`, look: look ?? 'photo' };
}

async function draw(
  element: PixelBlocks,
  scene: Scene,
  preset: Preset,
): Promise<HTMLCanvasElement | undefined> {
  const tuned = withPreset(scene, preset);
  if (!(await rehearse(element, withSettings(tuned, { ...BOX, ...coarser(tuned) })))) return;
  const needsPointer = [undefined, 'erase'].includes(preset.settings.effect);
  const steps = preset.seconds && needsPointer ? POINTER_STEPS : 0;
  for (let step = 1; step <= steps; step++) {
    element.pointers = [wander(0.15 + (0.15 * step) / steps)];
    await element.advance(preset.seconds / steps);
  }
  element.pulse(0.5, 0.5);
  if (!steps) await element.advance(preset.seconds);
  const picture = await capture(element, frameFor(element, PIXELS));
  element.pointers = [];
  return picture;
}

/** Pictures of the presets, made of the visitor's own source. They are drawn in turn, and only if they can be seen. */
export class Thumbnails {
  readonly #pictures = new Map<Preset, { scene: Scene; canvas?: HTMLCanvasElement }>();
  readonly #onDraw: () => void;
  #scene: Scene = { sources: [], settings: {} };
  #wanted: Preset[] = [];
  #isSeen = false;
  #isDrawing = false;
  #timer = 0;

  constructor(container: HTMLElement, onDraw: () => void) {
    this.#onDraw = onDraw;
    new IntersectionObserver((entries) => {
      this.#isSeen = entries.at(-1)!.isIntersecting;
      this.#drawSoon();
    }).observe(container);
  }

  /** That of the last source stands in until the new one is drawn. */
  of(preset: Preset): HTMLCanvasElement | undefined {
    return this.#pictures.get(preset)?.canvas;
  }

  request(scene: Scene, presets: Preset[]): void {
    const plain = bare(scene);
    if (!isSameScene(plain, this.#scene)) this.#scene = plain;
    this.#wanted = presets;
    this.#drawSoon();
  }

  get #next(): Preset | undefined {
    if (this.#isSeen) return this.#wanted.find((preset) => this.#pictures.get(preset)?.scene !== this.#scene);
  }

  #drawSoon(): void {
    clearTimeout(this.#timer);
    if (this.#next && !this.#isDrawing) this.#timer = window.setTimeout(() => this.#drawAll(), QUIET_MS);
  }

  /** One element draws them all, so that the source is opened once. */
  async #drawAll(): Promise<void> {
    this.#isDrawing = true;
    const scene = this.#scene;
    await offstage(async (element) => {
      for (let preset; scene === this.#scene && (preset = this.#next);) {
        this.#pictures.set(preset, { scene, canvas: await draw(element, scene, preset) });
        this.#onDraw();
      }
    });
    this.#isDrawing = false;
    this.#drawSoon();
  }
}
