// The entry of both scripts for a page: the module and the classic one. It registers the tag.
// It exports nothing, and so defines no global.
import './index.js';
import { disintegrate, materialize, preload, transfer } from './dom/index.js';

// The class may be that of a copy that came first.
if (globalThis.document)
  Object.assign(customElements.get('pixel-blocks')!, { disintegrate, materialize, transfer, preload });
