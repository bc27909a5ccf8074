import { loadScript, whenDrawn } from './contenders/element.js';
import { addToPage, lakeUrl } from './contenders/page.js';
import { longestTaskDuring, sleep } from './timing.js';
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
  '12mp': () => tiledJpeg(4000, 3000),
  '200mp': () => tiledJpeg(16_000, 12_500),
  draco: async () => (await fetch('torus-draco.glb')).blob(),
  parts: async () => torusModel(18, 250_000),
};

/** From asking for the script to `ready`, in a document that has no device yet. It can happen only once. */
export async function timeColdStart(spec: ColdSpec, { onShot }: CaseOptions): Promise<Figures> {
  const { layout, backend, source, script } = spec;
  const src = URL.createObjectURL(await SOURCES[source]());
  const element = addToPage(layout, { src, backend });
  await sleep(100);

  let ms = 0;
  const longestTaskMs = await longestTaskDuring(async () => {
    const started = performance.now();
    await loadScript(script);
    await whenDrawn(element);
    ms = performance.now() - started;
    // Frames of its own would queue up ahead of the first touch.
    element.pause();
    await sleep(AFTER_READY_MS);
  });
  const { blocks, gpuBytes } = element.stats;

  const touched = performance.now();
  element.pointers = [{ x: 0.5, y: 0.5 }];
  await element.advance(1 / 60);
  const firstTouchMs = performance.now() - touched;

  onShot?.(await createImageBitmap((await element.toBlob())!));
  return { blocks, gpuBytes, ms, runsMs: [ms], longestTaskMs, firstTouchMs };
}
