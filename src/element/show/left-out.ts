import { warn } from '../../util/failure.js';
import type { State } from '../state.js';
import { hasTransition } from './transition.js';

/** Warns once of each child of a show that has words, but is no slide and holds none. */
export function warnOfLeftOut(
  host: Element,
  { page, inForce, settings }: State,
  warnedOf: WeakSet<Node>,
): void {
  const { media } = page.content;
  // Beside a lone picture, words are for browsers that don't run the script.
  if (media.length < 2 && !hasTransition(inForce) && !settings.controls) return;
  for (const child of host.children) {
    const hasWords = child.textContent.trim() && !child.matches('script, style, noscript, template');
    if (!hasWords || warnedOf.has(child) || media.some((slide) => child.contains(slide))) continue;
    warnedOf.add(child);
    warn(
      `The child <${child.localName}> is left out of the show. Add data-pixel-blocks-slide to make it a slide, ` +
        'or put it in a <figure> with its picture, as a <figcaption>.',
    );
  }
}
