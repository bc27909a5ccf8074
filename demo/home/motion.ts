import { recall, remember } from '../tab-notes.js';

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');

/** One button stops and starts every picture on the page. It begins stopped for those who ask for less motion. */
export function controlMotion(button: HTMLButtonElement): void {
  let isPaused = false;
  const setPaused = (wanted: boolean): void => {
    isPaused = wanted;
    button.classList.toggle('is-paused', isPaused);
    button.title = isPaused ? 'Play all motion' : 'Pause all motion';
    button.setAttribute('aria-label', button.title);
    for (const element of document.querySelectorAll('pixel-blocks')) {
      element.paused = isPaused;
      // A picture that has yet to build itself must show whole, not stopped at its start.
      element.motion = isPaused ? 'never' : 'always';
    }
  };
  button.addEventListener('click', () => {
    setPaused(!isPaused);
    remember('paused', isPaused);
  });
  reducedMotion.addEventListener('change', ({ matches }) => setPaused(matches));
  const choice = recall<boolean>('paused');
  if (choice !== undefined || reducedMotion.matches) setPaused(choice ?? true);
}
