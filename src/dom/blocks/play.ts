// Moves a run's progress on, and keeps its blocks and the page's elements in step with that.
import { FULL_QUALITY, type Quality } from '../../core/governor.js';
import type { Animated } from '../../core/loop.js';
import { watchMovement } from '../../page/movement.js';
import { Listeners } from '../../util/listeners.js';
import type { Run } from '../run.js';
import type { Hiding } from './hiding.js';
import type { Gpu, Show } from './types.js';
import { isInView } from './view.js';

/** Resolves when it has played to its end, or when nobody could see the rest. */
export function play(
  run: Run,
  show: Show,
  hiding: Hiding,
  { requestFrame, cancelFrame }: Gpu,
): Promise<void> {
  const { from, to, change, options, stop } = run;
  const ends = [from, to].filter((element) => !!element);
  const listeners = new Listeners();
  const draw = (quality: Quality): void => {
    const { progress } = run;
    // At either end the page's own element shows, unless the page has changed and no longer has it.
    const [isBefore, isAfter] = [progress === 0 && !change, progress === 1];
    const hidesFrom = !isBefore && !options.keep && !(isAfter && from?.contains(to ?? null));
    hiding.hideOnly([hidesFrom && show.from, !isAfter && show.to].filter((picture) => !!picture));
    if (!isAfter && !show.to && to && !options.absorb) hiding.hide(to);
    show.draw(progress, !isBefore && !isAfter, quality, run.isPaused);
  };
  // What can't be seen must not be pressed again, by a pointer or by a key.
  const blockClick = (event: Event): void => {
    if (!run.progress || options.keep || change) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  return new Promise((resolve, reject) => {
    const isFinished = (): boolean =>
      !run.isPaused &&
      (run.progress === 1 || document.hidden || !ends.some(isInView) || to?.isConnected === false);
    const animated: Animated = {
      isGoverned: show.isGoverned,
      tick(seconds, draws, quality) {
        const limit = Math.max(show.limit ?? 1, run.progress);
        if (!run.isPaused)
          run.progress = Math.min(run.progress + seconds / Math.max(show.seconds, 1e-6), limit);
        try {
          if (isFinished()) resolve();
          else for (let count = 0; count < draws; count++) draw(run.isPaused ? FULL_QUALITY : quality);
        } catch (error) {
          reject(error);
        }
        return !run.isPaused || !draws;
      },
    };
    const onChange = (): void => {
      // Nobody will play a paused call whose elements have all left the page.
      if (!ends.some(({ isConnected }) => isConnected)) run.isPaused = false;
      if (isFinished()) resolve();
      else if (!stop.signal.aborted) requestFrame(animated);
    };
    stop.signal.addEventListener('abort', () => (cancelFrame(animated), listeners.clear()));
    for (const element of ends) watchMovement(element, listeners, onChange);
    listeners.on(document, 'visibilitychange', onChange);
    if (from) listeners.on(from, 'click', blockClick, { capture: true });
    draw(FULL_QUALITY);
    Object.assign(run, { onChange, hasBlocks: true }).update();
  });
}
