// Lays the element's child pictures out in its box. They stay the page's own, so their links and controls work.
import { isPicture } from '../page/children.js';
import type { Size } from '../util/geometry.js';
import { LAYOUT, Overrides, PAINT } from '../util/overrides.js';
import { radiiAsCss } from './host-style.js';
import type { Plan } from './plan.js';

/** This takes a picture's pixels away, and leaves it its border, its clicks and its controls. */
export const NO_PIXELS = { objectPosition: '-999999px -999999px' };
const FILLS_BOX = {
  position: 'absolute',
  top: '0',
  left: '0',
  width: '100%',
  height: '100%',
  minWidth: '0',
  minHeight: '0',
  maxWidth: 'none',
  maxHeight: 'none',
  margin: '0',
  borderWidth: '0',
};
/** A slide of words keeps its padding, and has its lines in the middle. */
const WORDS = { ...FILLS_BOX, boxSizing: 'border-box', alignContent: 'center' };
/** A hidden slide is no tab stop and takes no click. It is still laid out, so any lazy loader fetches it. */
const HIDDEN = { visibility: 'hidden' };
/** A slide that won't be needed soon lies far outside the view, where lazy loaders leave it alone. */
const OUT_OF_VIEW = { transform: 'translateY(-1000000px)' };

/** A picture and the elements that wrap it, from the inside out. */
function pathOf(picture: Element, host: Element): Element[] {
  const path = [picture];
  for (let parent = picture.parentElement; parent && parent !== host; parent = parent.parentElement)
    path.push(parent);
  return path;
}

export class ChildrenLayout {
  readonly #host: Element;
  readonly #layout = new Overrides(LAYOUT);
  readonly #paint = new Overrides(PAINT);

  constructor(host: Element) {
    this.#host = host;
  }

  apply({ slides, fitting, hidesPicture }: Plan, box: Size): void {
    const { all, shown, near } = slides;
    const layout = new Map<Element, Keyframe>();
    const add = (element: Element, style: Keyframe): unknown =>
      layout.set(element, { ...layout.get(element), ...style });
    for (const picture of all) {
      // The shadow tree's own rules reach a direct child, but nothing deeper.
      if (picture.parentElement !== this.#host)
        for (const box of pathOf(picture, this.#host)) add(box, { ...FILLS_BOX, padding: '0' });
      if (!isPicture(picture)) layout.set(picture, WORDS);
      if (picture !== shown) add(picture, near.includes(picture) ? HIDDEN : { ...HIDDEN, ...OUT_OF_VIEW });
    }
    for (const other of shown ? this.#besides(shown) : []) add(other, HIDDEN);
    this.#layout.set(layout);

    const { fit, position, corners } = fitting;
    const crop = { objectFit: fit, objectPosition: position, borderRadius: radiiAsCss(box, corners) };
    this.#paint.set(new Map(shown && [[shown, { ...crop, ...(hidesPicture && NO_PIXELS) }]]));
  }

  clear(): void {
    for (const overrides of [this.#layout, this.#paint]) overrides.set(new Map());
  }

  /** The other slides' wrappers, and whatever is no slide. What shares a link with the picture may be the link's name, and stays. */
  #besides(picture: Element): Element[] {
    const path = pathOf(picture, this.#host);
    const link = path.findIndex((box) => box.matches('a, button'));
    return path
      .slice(Math.max(link, 0))
      .flatMap((box) =>
        [...box.parentElement!.children].filter(
          (other) => other !== box && !other.matches('source, br, figcaption'),
        ),
      );
  }
}
