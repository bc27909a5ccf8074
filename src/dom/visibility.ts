// Follows whether an element that leaves or arrives can still be seen.
import type { Clip } from './types.js';

/**
 * Aborts `stop` when the element leaves the screen or the tab is hidden. Resolves with how far its ancestors clip it at
 * the start.
 */
export function watchVisibility(element: Element, stop: AbortController): Promise<Clip> {
  const { signal } = stop;
  document.addEventListener('visibilitychange', () => stop.abort(), { signal });
  return new Promise((resolve) => {
    const observer = new IntersectionObserver((entries) => {
      const entry = entries.at(-1)!;
      if (entry.isIntersecting) resolve(clipOf(entry));
      else stop.abort();
    });
    observer.observe(element);
    signal.addEventListener('abort', () => observer.disconnect());
  });
}

function clipOf({
  boundingClientRect: box,
  intersectionRect: seen,
  rootBounds,
}: IntersectionObserverEntry): Clip {
  const clip: Clip = {};
  for (const side of ['left', 'top', 'right', 'bottom'] as const) {
    const inset = Math.abs(seen[side] - box[side]);
    // The viewport's edge doesn't count as clipping, because the visitor may scroll the rest into view.
    if (inset >= 1 && seen[side] !== rootBounds?.[side]) clip[side] = inset;
  }
  return clip;
}
