import type { PixelBlocks } from 'pixel-blocks';
import { wander } from './wander.js';

const LAP_MS = 11_000;
const PRESS_EVERY_MS = 4000;

/** Shows off the magnet and the ripple with a scripted pointer, while the element is in view and the visitor's own is not on it. */
export function haunt(element: PixelBlocks, until?: AbortSignal): void {
  let request = 0;
  let pressedAt = -Infinity;
  const move = (now: number): void => {
    const isIdle = !element.paused && !element.matches(':hover');
    if (isIdle || element.pointers.length) element.pointers = isIdle ? [wander(now / LAP_MS)] : [];
    if (isIdle && now - pressedAt > PRESS_EVERY_MS) {
      const { x, y } = wander(now / LAP_MS);
      element.pulse(x, y);
      pressedAt = now;
    }
    request = requestAnimationFrame(move);
  };
  const observer = new IntersectionObserver((entries) => {
    cancelAnimationFrame(request);
    if (entries.at(-1)!.isIntersecting) request = requestAnimationFrame(move);
  });
  observer.observe(element);
  until?.addEventListener('abort', () => {
    observer.disconnect();
    cancelAnimationFrame(request);
    element.pointers = [];
  });
}
