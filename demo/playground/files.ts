// The visitor's own files. They are read through object URLs, and sent nowhere.
import { guessKind } from '../scene/scene.js';
import { effectsOf } from './manifest.js';
import { say } from './notice.js';
import type { Store } from './store.js';

export function useFiles(store: Store, files: File[]): void {
  if (!files.length) return;
  const isMorph = files.length > 1;
  const model = files.find((file) => guessKind({ url: '', file }) === 'model');
  if (isMorph && model)
    return say(`Only pictures and videos can make a slideshow. Drop ${model.name} by itself.`);
  const effects = effectsOf(store.scene);
  const slideshow = { effect: ['hold', 'morph', ...effects].join(' '), loop: '' };
  store.change(
    {
      text: undefined,
      alt: files.map(({ name }) => name.replace(/\.\w+$/, '')).join(', '),
      ...(isMorph && !effects.includes('morph') && slideshow),
    },
    files.map((file) => ({ url: URL.createObjectURL(file), file })),
  );
}

/** Anywhere on the page, as a near miss would otherwise open the file in place of it. */
export function acceptDrops(store: Store): void {
  const highlight = (isOn: boolean): boolean => document.body.classList.toggle('is-dragging', isOn);
  const take = (event: Event, transfer: DataTransfer | null): void => {
    if (!transfer?.files.length) return;
    event.preventDefault();
    useFiles(store, [...transfer.files]);
  };
  addEventListener('dragover', (event) => {
    if (highlight(!!event.dataTransfer?.types.includes('Files'))) event.preventDefault();
  });
  addEventListener('dragleave', () => highlight(false));
  addEventListener('drop', (event) => {
    highlight(false);
    take(event, event.dataTransfer);
  });
  document.addEventListener('paste', (event) => take(event, event.clipboardData));
}
