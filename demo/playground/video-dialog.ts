import type { PixelBlocks } from 'pixel-blocks';
import { sayBriefly } from './notice.js';
import { timelineSeconds } from './relevance.js';
import { save } from './save.js';
import type { Store } from './store.js';

const SECONDS_WITHOUT_TIMELINE = 5;

export function offerVideo(preview: PixelBlocks, store: Store): void {
  const dialog = document.querySelector('dialog')!;
  const form = dialog.querySelector('form')!;
  const { seconds, rate, start, cancel } = form.elements as unknown as Record<string, HTMLInputElement>;
  const progress = form.querySelector('progress')!;
  const problem = form.querySelector('.problem')!;
  let abort = new AbortController();

  const setBusy = (isBusy: boolean): void => {
    start.disabled = form.querySelector('fieldset')!.disabled = isBusy;
    progress.hidden = !isBusy;
    progress.value = 0;
    problem.textContent = '';
  };

  const record = async (signal: AbortSignal): Promise<void> => {
    const { renderVideo } = await import('./video.js');
    const video = await renderVideo(store.scene, {
      seconds: seconds.valueAsNumber,
      rate: Number(rate.value),
      background: getComputedStyle(preview.parentElement!).backgroundColor,
      signal,
      onProgress: (share) => (progress.value = share),
    });
    save(video);
    dialog.close();
    sayBriefly('Video saved.');
  };

  document.querySelector('#save-video')!.addEventListener('click', () => {
    const length = timelineSeconds(store.scene) || SECONDS_WITHOUT_TIMELINE;
    seconds.valueAsNumber = Math.min(Number(length.toFixed(2)), Number(seconds.max));
    setBusy(false);
    dialog.showModal();
    // The preview would only compete for the GPU.
    const wasPaused = preview.paused;
    preview.paused = true;
    dialog.addEventListener('close', () => (preview.paused = wasPaused), { once: true });
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const { signal } = (abort = new AbortController());
    cancel.focus();
    setBusy(true);
    record(signal).catch((error: Error) => {
      if (signal.aborted) return;
      setBusy(false);
      problem.textContent = error.message;
    });
  });
  cancel.addEventListener('click', () => dialog.close());
  dialog.addEventListener('close', () => abort.abort());
}
