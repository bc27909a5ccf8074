// Saving the scene as a PNG, a GIF or a video.
import type { PixelBlocks } from 'pixel-blocks';
import type { Scene } from '../../scene/scene.js';
import { say, sayBriefly } from '../notice.js';
import { backdropColor } from '../preview/backdrop.js';
import { freeze } from '../preview/commands.js';
import { valueOf } from '../state/manifest.js';
import { timelineOf } from '../state/relevance.js';
import type { Store } from '../state/store.js';
import { bleedForSaving, capture, type Frame, frameFor, NOTHING_TO_SAVE, restForSaving } from './capture.js';
import { naturalSeconds } from './length.js';
import { save } from './save.js';
import { film } from './take.js';

const SIZES: Record<string, { usual: number; most: number }> = {
  png: { usual: 1920, most: 3840 },
  gif: { usual: 480, most: 1080 },
  video: { usual: 1280, most: 3840 },
};
/** A GIF counts time in hundredths of a second. */
const GIF_RATE = 25;

/** The preview itself is the only one that knows where the visitor's pointer has left the blocks. */
async function still(preview: PixelBlocks, scene: Scene, frame: Frame): Promise<Blob> {
  const forSaving = {
    quality: 'full',
    rest: restForSaving(scene),
    bleed: bleedForSaving(preview.bleed),
  };
  const stated = Object.fromEntries(Object.keys(forSaving).map((name) => [name, preview.getAttribute(name)]));
  Object.assign(preview, forSaving);
  const picture = await capture(preview, frame).finally(() => Object.assign(preview, stated));
  return new Promise((resolve) => picture.toBlob((blob) => resolve(blob!)));
}

export function offerSaving(preview: PixelBlocks, store: Store): void {
  const dialog = document.querySelector('dialog')!;
  const form = dialog.querySelector('form')!;
  const { format, size, pixels, seconds, rate, loops, start, cancel } = form.elements as unknown as Record<
    string,
    HTMLInputElement
  >;
  const progress = form.querySelector('progress')!;
  const problem = form.querySelector('.problem')!;
  let abort = new AbortController();

  const setBusy = (isBusy: boolean): void => {
    start.disabled = form.querySelector('fieldset')!.disabled = isBusy;
    progress.hidden = !isBusy;
    progress.value = 0;
    problem.textContent = '';
  };
  const showPixels = (): void => {
    const { width, height } = frameFor(preview, size.valueAsNumber);
    pixels.value = size.validity.valid ? `${width} × ${height} pixels` : '';
  };
  const showFormat = (): void => {
    const { usual, most } = SIZES[format.value];
    Object.assign(size, { max: most, value: usual });
    for (const part of form.querySelectorAll<HTMLElement>('[data-for]'))
      part.hidden = !part.dataset.for!.includes(format.value);
    seconds.disabled = format.value === 'png';
    showPixels();
  };
  const suggestLength = async (): Promise<void> => {
    const length = await naturalSeconds(store.scene, loops.checked);
    seconds.valueAsNumber = Math.max(
      Math.min(Number(length.toFixed(3)), Number(seconds.max)),
      Number(seconds.min),
    );
  };

  const record = async (signal: AbortSignal): Promise<Blob> => {
    const frame = frameFor(preview, size.valueAsNumber);
    if (format.value === 'png') return still(preview, store.scene, frame);
    const isGif = format.value === 'gif';
    const take = {
      frame,
      seconds: seconds.valueAsNumber,
      rate: isGif ? GIF_RATE : Number(rate.value),
      loops: loops.checked,
      background: backdropColor(),
      signal,
    };
    const encoder = await (await (isGif ? import('./gif.js') : import('./video.js'))).createEncoder(take);
    await film(store.scene, take, (picture, share) => {
      progress.value = share;
      return encoder.add(picture);
    });
    return encoder.finish();
  };

  document.querySelector('#save')!.addEventListener('click', async () => {
    if (!(await preview.ready)) return say('output', NOTHING_TO_SAVE);
    // The frame that shows is the one to save, and a moving preview would compete for the GPU.
    const wasPaused = preview.paused;
    freeze(preview);
    dialog.addEventListener('close', () => (preview.paused = wasPaused), { once: true });
    loops.checked = !!valueOf(store.scene, 'loop') || !timelineOf(store.scene).seconds;
    await suggestLength();
    setBusy(false);
    showFormat();
    dialog.showModal();
  });
  form.querySelector('.segments')!.addEventListener('change', showFormat);
  size.addEventListener('input', showPixels);
  loops.addEventListener('change', suggestLength);
  form.addEventListener('submit', async (event) => {
    event.preventDefault();
    const run = (abort = new AbortController());
    cancel.focus();
    setBusy(true);
    try {
      const file = await record(run.signal);
      run.signal.throwIfAborted();
      save(file);
      dialog.close();
      sayBriefly('Saved.');
    } catch (error) {
      if (run.signal.aborted) return;
      run.abort();
      setBusy(false);
      problem.textContent = (error as Error).message;
    }
  });
  cancel.addEventListener('click', () => dialog.close());
  dialog.addEventListener('close', () => abort.abort());
}
