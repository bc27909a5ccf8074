import { clamp } from '../../src/util/math.js';
import { postersFor } from './poster.js';

/** A tall section whose content stays pinned while the page scrolls through its steps. */
export function followSteps(section: HTMLElement, onStep?: (step: HTMLElement) => void): void {
  const steps = [...section.querySelectorAll('li')];
  let before: number | undefined;
  const update = (): void => {
    const { top, height } = section.getBoundingClientRect();
    const progress = clamp(-top / (height - section.firstElementChild!.clientHeight));
    if (progress === before) return;
    before = progress;
    const current = steps[Math.min(Math.floor(progress * steps.length), steps.length - 1)];
    if (!current.hasAttribute('aria-current')) onStep?.(current);
    for (const [index, step] of steps.entries()) {
      if (step === current) step.setAttribute('aria-current', 'step');
      else step.removeAttribute('aria-current');
      step.style.setProperty('--done', `${clamp(progress * steps.length - index)}`);
    }
  };
  for (const type of ['scroll', 'resize']) addEventListener(type, update);
  // Measuring at once would lay the whole page out in the middle of this script.
  requestAnimationFrame(update);
}

/** Each step names a source, and `transition="morph"` does the rest. */
export function tellMorph(section: HTMLElement): void {
  const element = section.querySelector('pixel-blocks')!;
  followSteps(section, (step) => {
    const { src = '', text = '', alt = '' } = step.dataset;
    Object.assign(element, { src, text, alt });
    element.replaceChildren(...postersFor(src));
  });
}
