import type { PixelBlocks } from 'pixel-blocks';
import { loadLightScript, loadScript, whenDrawn } from './contenders/element.js';
import { addToPage, lakeUrl } from './contenders/page.js';
import { countLongTasks, longestWaitDuring, sleep } from './timing.js';
import { torusModel } from './torus.js';
import type { CaseOptions, ColdSpec, Figures } from './types.js';

/** Work that is put off until just after `ready` holds up the page no less. */
const AFTER_READY_MS = 500;

/** Tiled, as an enlarged photo would have too little detail to take long to decode. */
async function tiledJpeg(width: number, height: number): Promise<Blob> {
  const photo = await createImageBitmap(await (await fetch(lakeUrl)).blob());
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true, alpha: false })!;
  context.fillStyle = context.createPattern(photo, 'repeat')!;
  context.fillRect(0, 0, width, height);
  const jpeg = await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.9 });
  // Frees the pixels now, and not in the middle of the timing.
  canvas.width = 0;
  return jpeg;
}

const SOURCES: Record<ColdSpec['source'], () => Promise<Blob>> = {
  photo: async () => (await fetch(lakeUrl)).blob(),
  '12mp': () => tiledJpeg(4000, 3000),
  '200mp': () => tiledJpeg(16_000, 12_500),
  draco: async () => (await fetch('torus-draco.glb')).blob(),
  parts: async () => torusModel(18, 250_000),
};

/** Resolves when the element's own frame loop has answered a pointer, and the GPU has finished that frame. */
async function touch(element: PixelBlocks): Promise<void> {
  const { frames } = element.stats;
  const showsBlocks = (): boolean => !!element.shadowRoot!.querySelector('canvas')?.getClientRects().length;
  element.pointers = [{ x: 0.5, y: 0.5 }];
  while (element.stats.frames === frames || !showsBlocks()) await new Promise(requestAnimationFrame);
  await element.advance(0);
}

/** From asking for the script to `ready`, in a document that has no device yet. It can happen only once. */
export async function timeColdStart(spec: ColdSpec, { onShot }: CaseOptions): Promise<Figures> {
  const { layout, backend, source, script } = spec;
  const src = URL.createObjectURL(await SOURCES[source]());
  const element = addToPage(layout, { src, backend, motion: 'always' });
  await sleep(100);

  let [ms, firstTouchMs] = [0, 0];
  const stopCounting = countLongTasks();
  const longestWaitMs = await longestWaitDuring(async () => {
    const started = performance.now();
    await (script ? loadScript(script) : loadLightScript());
    await whenDrawn(element);
    ms = performance.now() - started;
    await touch(element);
    firstTouchMs = performance.now() - started - ms;
    await sleep(AFTER_READY_MS);
  });
  const longTasks = stopCounting();
  const { blocks, gpuBytes } = element.stats;

  element.pause();
  onShot?.(await createImageBitmap((await element.toBlob())!));
  return { blocks, gpuBytes, ms, runsMs: [ms], longestWaitMs, longTasks, firstTouchMs };
}
