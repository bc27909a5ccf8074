import type * as Dom from '../../src/dom/index.js';

const AWAY_MS = 600;

/** The card's button turns it into blocks. It then comes back, so that it can be tried again. */
export function offerDeleting(card: HTMLElement): void {
  const button = card.querySelector('button')!;
  button.addEventListener('click', async () => {
    const Blocks = customElements.get('pixel-blocks') as unknown as typeof Dom;
    // The page's own button has the last word on motion, as it has for every picture.
    const { motion } = document.querySelector('pixel-blocks')!;
    await Blocks.disintegrate(card, { effect: card.dataset.effect, duration: 1.6, remove: false, motion });
    // The focus has gone to a neighbour. It comes back with the card, unless the visitor has moved it on.
    const neighbour = document.activeElement;
    await new Promise((resolve) => setTimeout(resolve, AWAY_MS));
    await Blocks.materialize(card, { motion });
    if (document.activeElement === neighbour) button.focus({ preventScroll: true });
  });
}
