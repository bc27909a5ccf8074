import type { PixelBlocks } from 'pixel-blocks';
import { clamp } from '../../src/util/math.js';
import { postersFor } from './poster.js';

type Direct = (element: PixelBlocks, progress: number, step: HTMLElement) => void;

/** A tall section whose content stays pinned while the page scrolls through its steps. */
function follow(section: HTMLElement, direct: Direct): void {
  const element = section.querySelector('pixel-blocks')!;
  const steps = [...section.querySelectorAll('li')];
  let before: number | undefined;
  const update = (): void => {
    const { top, height } = section.getBoundingClientRect();
    const progress = clamp(-top / (height - section.firstElementChild!.clientHeight));
    if (progress === before) return;
    before = progress;
    const current = steps[Math.min(Math.floor(progress * steps.length), steps.length - 1)];
    for (const [index, step] of steps.entries()) {
      step.ariaCurrent = step === current ? 'step' : null;
      step.style.setProperty('--done', `${clamp(progress * steps.length - index)}`);
    }
    direct(element, progress, current);
  };
  for (const type of ['scroll', 'resize']) addEventListener(type, update);
  update();
}

/** The scroll position is the timeline's. */
export function tellFall(section: HTMLElement): void {
  follow(section, (element, progress) => {
    if (!element.paused) element.progress = progress;
  });
}

/** Each step names a source, and `transition="morph"` does the rest. */
export function tellMorph(section: HTMLElement): void {
  let shown: HTMLElement | undefined;
  follow(section, (element, _, step) => {
    if (step === shown) return;
    shown = step;
    const { src = '', text = '', alt = '' } = step.dataset;
    Object.assign(element, { src, text, alt });
    element.replaceChildren(...postersFor(src));
  });
}
