import type { Intake } from './state/intake.js';

/** Anywhere on the page, as a near miss would otherwise open the file in place of it. */
export function acceptDrops(intake: Intake): void {
  const highlight = (isOn: boolean): boolean => document.body.classList.toggle('is-dragging', isOn);
  const take = (event: Event, transfer: DataTransfer | null): void => {
    if (!transfer?.files.length) return;
    event.preventDefault();
    intake.useFiles([...transfer.files]);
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
