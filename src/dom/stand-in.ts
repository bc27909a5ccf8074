// What it takes to show blocks in an element's place. It loads on first use.
export { playOver } from './overlay.js';
export { watchVisibility } from './visibility.js';
