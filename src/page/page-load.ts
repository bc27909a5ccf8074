import type { Listeners } from '../util/listeners.js';

/** A paint is reported a moment before the browser has finished with it, and the page's own scripts start at `load`. */
const SETTLE_MS = 200;

let isLoaded = false;
let loading: Promise<void> | undefined;

async function whenLoaded(): Promise<void> {
  if (document.readyState !== 'complete')
    await new Promise((resolve) => addEventListener('load', resolve, { once: true }));
  await new Promise((resolve) => {
    new PerformanceObserver((_, observer) => resolve(observer.disconnect())).observe({
      type: 'paint',
      buffered: true,
    });
  });
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  isLoaded = true;
}

export function hasPagePainted(): boolean {
  return document.readyState === 'complete' || performance.getEntriesByType('paint').length > 0;
}

/** Whether the page has loaded and has been painted. */
export function isPageLoaded(): boolean {
  return isLoaded;
}

export function watchPageLoad(listeners: Listeners, onLoaded: () => void): void {
  if (isLoaded) return;
  let isWatching = true;
  listeners.keep({ disconnect: () => (isWatching = false) });
  (loading ??= whenLoaded()).then(() => isWatching && onLoaded());
}
