// All that it takes to show blocks in an element's place. It loads on first use, because the library is large.
export { capture } from './snapshot.js';
export { playOver } from './overlay.js';
export { watchVisibility } from './visibility.js';
