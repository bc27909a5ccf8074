// The built classic script, driven through its public interface.
import type { PixelBlocks } from 'pixel-blocks';
import { mount, WAVE, type Stage } from '../stage.js';
import type { Backend, Contender } from '../types.js';

export function loadScript(name = 'pixel-blocks.js'): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement('script'), { src: name, onload: resolve });
    script.onerror = () => reject(new Error(`${name} did not load.`));
    document.head.append(script);
  });
}

/** The module that loads by use. */
export function loadLightScript(): Promise<unknown> {
  return import(/* @vite-ignore */ new URL('web/pixel-blocks.js', location.href).href);
}

/** The bench steps the clock itself, and nothing may lower the quality. */
export const STEPPED = { paused: '', quality: 'full', motion: 'always' };

export function createElement(attributes: Record<string, string | number>): PixelBlocks {
  const element = document.createElement('pixel-blocks');
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** For the stage: plain cubes of one colour, with no shadow and no bleed, unless the attributes ask for more. */
export function createBlocks(
  stage: Stage,
  backend: Backend,
  attributes: Record<string, string>,
): PixelBlocks {
  return createElement({
    ...STEPPED,
    backend,
    grid: stage.columns,
    look: 'pixel',
    rest: 'blocks',
    shadow: 0,
    bleed: 0,
    trigger: 'manual',
    'wave-amplitude': WAVE.amplitude,
    'wave-frequency': WAVE.frequency,
    'wave-speed': WAVE.speed,
    ...attributes,
  });
}

/** Resolves when the first frame is drawn, on the back end that was asked for. */
export async function whenDrawn(element: PixelBlocks): Promise<void> {
  if (!(await element.ready)) throw new Error('The element drew no blocks.');
  assertBackend(element);
}

/** Resolves when the first frame is drawn, on the stage's grid. */
export async function showBlocks(element: PixelBlocks, stage: Stage): Promise<void> {
  if (!element.isConnected) mount(element, stage);
  await whenDrawn(element);
  assertGrid(element, stage);
}

function assertBackend(element: PixelBlocks): void {
  const backend = element.getAttribute('backend');
  if (element.currentBackend !== backend) throw new Error(`Got ${element.currentBackend} for ${backend}.`);
}

function assertGrid({ stats }: PixelBlocks, { columns }: Stage): void {
  if (stats.columns !== columns) throw new Error(`The grid fell to ${stats.columns} columns.`);
}

function assertResolution(element: PixelBlocks, { width }: Stage): void {
  const isOff = (pixels: number, due: number): boolean => Math.abs(pixels - due) > 1 + devicePixelRatio;
  const boxWidth = element.offsetWidth * devicePixelRatio;
  if (isOff(boxWidth, width)) throw new Error(`The box is ${boxWidth} pixels wide, not ${width}.`);
  const canvas = element.shadowRoot!.querySelector<HTMLCanvasElement>('canvas[part~=canvas]')!;
  const due = canvas.offsetWidth * devicePixelRatio;
  if (isOff(canvas.width, due)) throw new Error(`The canvas is ${canvas.width} pixels wide, not ${due}.`);
}

/** `move` sets up a frame, and `stepSeconds` is how far the clock then goes. */
export function blocksContender(
  element: PixelBlocks,
  stage: Stage,
  stepSeconds: number,
  move: Contender['frame'],
): Contender {
  let drawn = Promise.resolve();
  let framesDue = element.stats.frames;
  function draw(): void {
    drawn = element.advance(stepSeconds);
    framesDue++;
  }
  return {
    frame(seconds) {
      const moving = move(seconds);
      return moving ? moving.then(draw) : draw();
    },
    finish: () => drawn,
    shot: async () => createImageBitmap((await element.toBlob())!),
    inspect() {
      assertBackend(element);
      assertGrid(element, stage);
      assertResolution(element, stage);
      const { blocks, frames, gpuBytes } = element.stats;
      if (frames < framesDue) throw new Error(`${framesDue - frames} frames were not drawn.`);
      return { blocks, gpuBytes };
    },
  };
}
