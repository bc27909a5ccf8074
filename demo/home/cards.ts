import { fly } from './flights.js';

const AWAY_MS = 600;

/** The card's button turns it into blocks. It then comes back, so that it can be tried again. */
export function offerDeleting(card: HTMLElement): void {
  const button = card.querySelector('button')!;
  button.addEventListener('click', async () => {
    const options = { effect: card.dataset.effect, duration: 1.6, remove: false };
    await fly(({ disintegrate }, motion) => disintegrate(card, { ...options, motion }));
    // The focus has gone to a neighbour. It comes back with the card, unless the visitor has moved it on.
    const neighbour = document.activeElement;
    await new Promise((resolve) => setTimeout(resolve, AWAY_MS));
    await fly(({ materialize }, motion) => materialize(card, { motion }));
    if (document.activeElement === neighbour) button.focus({ preventScroll: true });
  });
}
