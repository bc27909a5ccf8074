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

export function createBlocks(
  stage: Stage,
  backend: Backend,
  attributes: Record<string, string>,
): PixelBlocks {
  const element = document.createElement('pixel-blocks');
  const all = {
    backend,
    grid: stage.columns,
    paused: '',
    quality: 'full',
    bleed: 0,
    motion: 'always',
    trigger: 'manual',
    'wave-amplitude': WAVE.amplitude,
    'wave-frequency': WAVE.frequency,
    'wave-speed': WAVE.speed,
    ...attributes,
  };
  for (const [name, value] of Object.entries(all)) element.setAttribute(name, String(value));
  return element;
}

/** Resolves when the first frame is drawn, on the back end and the grid that were asked for. */
export async function showBlocks(element: PixelBlocks, stage: Stage): Promise<void> {
  if (!element.isConnected) mount(element, stage);
  if (!(await element.ready)) throw new Error('The element drew no blocks.');
  assertAsAsked(element, stage);
}

function assertAsAsked(element: PixelBlocks, { columns }: Stage): void {
  const backend = element.getAttribute('backend');
  if (element.currentBackend !== backend) throw new Error(`Got ${element.currentBackend} for ${backend}.`);
  if (element.stats.columns !== columns)
    throw new Error(`The grid fell to ${element.stats.columns} columns.`);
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
      assertAsAsked(element, stage);
      const { blocks, frames, gpuBytes } = element.stats;
      if (frames < framesDue) throw new Error(`${framesDue - frames} frames were not drawn.`);
      const canvas = element.shadowRoot!.querySelector('canvas')!;
      if (Math.abs(canvas.width - stage.width) > 1)
        throw new Error(`The canvas is ${canvas.width} pixels wide.`);
      return { blocks, gpuBytes };
    },
  };
}
