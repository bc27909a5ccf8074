// The page's calls of `transfer()`, `disintegrate()` and `materialize()`, which obey its pause button.
import type * as Dom from '../../src/dom/index.js';

type Start = (blocks: typeof Dom, motion: Dom.BlockOptions['motion']) => Dom.Handle;

const running = new Set<Dom.Handle>();
let isPaused = false;

const blocks = (): typeof Dom => customElements.get('pixel-blocks') as unknown as typeof Dom;

/** While the page is paused, the elements change without blocks. */
export async function fly(start: Start): Promise<void> {
  const flight = start(blocks(), isPaused ? 'never' : 'always');
  running.add(flight);
  await flight.finally(() => running.delete(flight));
}

/** A flight that is under way ends at once, as blocks that hung in the air would hide the page. */
export function pauseFlights(wanted: boolean): void {
  isPaused = wanted;
  if (isPaused) for (const flight of running) flight.progress = 1;
}

export function preloadFlights(): void {
  if (!isPaused) blocks().preload();
}
