import { html, render } from 'lit';
import { icon } from './icons.js';
import { withDefaults } from './state/edits.js';
import type { Store } from './state/store.js';

/** A field that takes typing has an undo of its own. */
const TYPING = 'textarea, input[type=text], input[type=number]';

export function showHistoryButtons(container: HTMLElement, store: Store): void {
  // Unlike `disabled`, `aria-disabled` lets a button keep the focus when its last step is taken.
  store.subscribe(() =>
    render(
      html`<button
          class="icon"
          aria-label="Undo"
          title="Undo"
          aria-disabled=${!store.canUndo}
          @click=${() => store.undo()}
        >
          ${icon('undo')}
        </button>
        <button
          class="icon"
          aria-label="Redo"
          title="Redo"
          aria-disabled=${!store.canRedo}
          @click=${() => store.redo()}
        >
          ${icon('redo')}
        </button>
        <button
          title="Put every setting back to its default"
          @click=${() => store.edit(withDefaults(store.scene))}
        >
          Reset
        </button>`,
      container,
    ),
  );
  addEventListener('keydown', (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !['z', 'y'].includes(key)) return;
    if ((event.target as Element).matches(TYPING) || document.querySelector('dialog[open]')) return;
    event.preventDefault();
    if (key === 'y' || event.shiftKey) store.redo();
    else store.undo();
  });
}
