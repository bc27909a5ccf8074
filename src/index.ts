import { PixelBlocks } from './element/index.js';
import { watchTree } from './element/marked-images.js';

export * from './element/index.js';

declare global {
  interface HTMLElementTagNameMap {
    'pixel-blocks': PixelBlocks;
  }
}

// The script may be loaded twice, or on a server.
if (globalThis.document && !customElements.get('pixel-blocks')) {
  customElements.define('pixel-blocks', PixelBlocks);
  watchTree(document, PixelBlocks);
}
