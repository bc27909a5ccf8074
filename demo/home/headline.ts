import type { PixelBlocks } from 'pixel-blocks';
import { addPicture } from './pictures.js';

function wrap(heading: HTMLElement): PixelBlocks {
  const headline = Object.assign(document.createElement('pixel-blocks'), {
    effect: 'topple magnet',
    toppleOnto: '.hero .actions > *',
    trigger: 'manual',
    duration: 1.2,
  });
  headline.append(...heading.childNodes);
  heading.append(headline);
  addPicture(headline);
  return headline;
}

/** The button lets the heading's blocks fall, and calls them home. It works only while `photo` can move too. */
export function offerToppling(heading: HTMLElement, button: HTMLButtonElement, photo: PixelBlocks): void {
  let headline: PixelBlocks | undefined;
  let isDown = false;
  let hasBlocks = true;
  const show = (): void => {
    button.disabled = photo.paused || !hasBlocks;
    if (button.disabled && isDown) {
      headline!.reset();
      isDown = false;
    }
    button.classList.toggle('is-down', isDown);
  };
  // The solver is fetched and compiled only for a visitor who reaches for the button.
  const prepare = (): PixelBlocks => (headline ??= wrap(heading));
  for (const type of ['pointerenter', 'focus']) button.addEventListener(type, prepare);
  button.addEventListener('click', async () => {
    const blocks = prepare();
    isDown = !isDown;
    show();
    await blocks.ready;
    if (isDown) blocks.play();
    else if (!blocks.paused) blocks.reverse();
  });
  for (const type of ['load', 'fallback']) {
    photo.addEventListener(type, () => {
      hasBlocks = type === 'load';
      show();
    });
  }
  new MutationObserver(show).observe(photo, { attributeFilter: ['paused'] });
  show();
}
