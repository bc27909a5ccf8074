// The visitor's choice to stop all motion, or to allow it. Every page of the site in this tab follows it.
import { recall, remember } from './tab-notes.js';

const changes = new EventTarget();
/** The choice that was made on this page, for a browser that keeps no notes. */
let chosenHere: boolean | undefined;

/** Gives nothing until the visitor has chosen. Each picture then goes by `prefers-reduced-motion`. */
export function pauseChoice(): boolean | undefined {
  return recall<boolean>('paused') ?? chosenHere;
}

export function choosePause(isPaused: boolean): void {
  chosenHere = isPaused;
  remember('paused', isPaused);
  changes.dispatchEvent(new Event('change'));
}

/** Calls the listener now if the visitor has chosen, and after each new choice until the signal aborts. */
export function followPause(listener: (isPaused: boolean) => void, signal?: AbortSignal): void {
  let told: boolean | undefined;
  const tell = (): void => {
    const choice = pauseChoice();
    if (choice !== undefined && choice !== told) listener((told = choice));
  };
  changes.addEventListener('change', tell, { signal });
  // Back may bring this page out of the browser's cache, after a choice on another one.
  addEventListener('pageshow', tell, { signal });
  tell();
}

/**
 * Makes a button the page's "Pause all motion". It begins as "Play" for those who ask for less motion. `onShow` is
 * told what the button shows, now and after each change.
 */
export function offerPause(button: HTMLElement, onShow?: (isPaused: boolean) => void): void {
  const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  const isPaused = (): boolean => pauseChoice() ?? reducedMotion.matches;
  const show = (): void => {
    button.classList.toggle('is-paused', isPaused());
    button.title = isPaused() ? 'Play all motion' : 'Pause all motion';
    button.setAttribute('aria-label', button.title);
    onShow?.(isPaused());
  };
  button.addEventListener('click', () => choosePause(!isPaused()));
  reducedMotion.addEventListener('change', show);
  followPause(show);
  show();
}
