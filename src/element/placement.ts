// Finds a place for a marked image's element while its blocks show. Any new element can change what selectors such
// as `img + figcaption` or `:last-child` match, so each place is tried, and kept only if the page stays as it was.
import { Listeners } from '../util/listeners.js';
import { override } from '../util/overrides.js';
import { hasTransform, selfAndAncestors } from '../util/tree.js';

/** So many siblings on each side are compared, and so many descendants of each. */
const COMPARED_SIBLINGS = 30;
const COMPARED_DESCENDANTS = 12;
/** Layout shows in the rectangles. These show the rest of what a rule commonly changes. */
const COMPARED_STYLES = [
  'color',
  'background',
  'border',
  'border-radius',
  'box-shadow',
  'opacity',
  'visibility',
  'filter',
  'transform',
  'object-fit',
  'object-position',
  'z-index',
];
/** The element must stay inside these, or it would not share their top layer or be hidden with their content. */
const BOUNDARIES = 'dialog, details, [popover], :fullscreen, html';

interface Place {
  /** The image or the ancestor that the element becomes a sibling of. */
  beside: Element;
  before: Node | null;
}

/** The nearer a place is to the image, the more of the page's clipping and stacking acts on the blocks by itself. */
function* placesFor(image: Element): Generator<Place> {
  const { backgroundColor, backgroundImage } = getComputedStyle(image);
  const isClear = backgroundImage === 'none' && backgroundColor === 'rgba(0, 0, 0, 0)';
  for (const beside of selfAndAncestors(image)) {
    if (beside.matches(BOUNDARIES)) return;
    // A custom element may treat each of its children as content, as a carousel does.
    const parent = beside.parentElement;
    if (parent?.shadowRoot || parent?.localName.includes('-')) continue;
    yield { beside, before: beside.nextSibling };
    // Before the image, the blocks could lie under its background.
    if (beside === image && isClear) yield { beside, before: beside };
    if (beside.nextElementSibling) yield { beside, before: null };
  }
}

/** The elements whose style a new sibling of `beside` is likely to change. */
function neighboursOf(beside: Element, image: Element): Element[] {
  const siblings = [...beside.parentNode!.children];
  const at = siblings.indexOf(beside);
  const near = [
    ...siblings.slice(Math.max(at - COMPARED_SIBLINGS, 0), at + COMPARED_SIBLINGS),
    ...siblings.slice(-2),
  ];
  const descendants = near.flatMap((sibling) =>
    [...sibling.querySelectorAll('*')].slice(0, COMPARED_DESCENDANTS),
  );
  return [...new Set([...selfAndAncestors(image), ...near, ...descendants])];
}

function appearanceOf(elements: Element[]): string {
  const describe = (element: Element): unknown[] => {
    const style = getComputedStyle(element);
    const { x, y, width, height } = element.getBoundingClientRect();
    // A property with a transition has its old value at first, so the transition itself is what shows.
    return [
      x,
      y,
      width,
      height,
      element.getAnimations().length,
      COMPARED_STYLES.map((name) => style.getPropertyValue(name)),
    ];
  };
  return `${elements.map(describe)}`;
}

function overlaps(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/**
 * Positioned boxes are painted in the order of the tree. So a caption that lies on the image, but comes before our
 * element, would be under the blocks. This raises such boxes for as long as the element is there.
 */
function raiseCaptions(image: Element, element: Element): Animation[] {
  const bounds = image.getBoundingClientRect();
  const isAuto = ({ position, zIndex }: CSSStyleDeclaration): boolean =>
    position !== 'static' && zIndex === 'auto';
  const precedes = (a: Element, b: Element): boolean =>
    !!(a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING);
  const raised: Animation[] = [];
  // Once the image is in a positioned box itself, only what comes later is painted over it.
  let isPositioned = false;
  for (const box of selfAndAncestors(image).slice(0, -2)) {
    const [style, parent] = [getComputedStyle(box), box.parentElement];
    isPositioned ||= style.position !== 'static' || style.opacity !== '1' || hasTransform(box, style);
    for (const other of parent?.children ?? []) {
      const isOver = other !== box && precedes(other, element) && (!isPositioned || precedes(box, other));
      if (isOver && overlaps(other.getBoundingClientRect(), bounds) && isAuto(getComputedStyle(other)))
        raised.push(override(other, { zIndex: 1 }));
    }
    const pseudoElements = [!isPositioned && '::before', !parent?.contains(element) && '::after'];
    for (const pseudoElement of pseudoElements)
      if (parent && pseudoElement && isAuto(getComputedStyle(parent, pseudoElement)))
        raised.push(override(parent, { zIndex: 1 }, { pseudoElement }));
  }
  return raised;
}

export class Placement {
  readonly #element: Element;
  readonly #onOutdated: () => void;
  readonly #listeners = new Listeners();
  #isCurrent = false;

  /** `onOutdated` says that the page has changed round the element, so that its place must be found again. */
  constructor(element: Element, onOutdated: () => void) {
    this.#element = element;
    this.#onOutdated = onOutdated;
  }

  /** Returns whether the element was put in a place just now. If every place would change the page, it stays out. */
  placeBeside(image: Element): boolean {
    if (this.#isCurrent) return false;
    const element = this.#element;
    const hadFocus = element.shadowRoot!.activeElement as HTMLElement | null;
    this.remove();
    let parent = image.parentNode!;
    for (const { beside, before } of placesFor(image)) {
      const neighbours = neighboursOf(beside, image);
      const appearance = appearanceOf(neighbours);
      (parent = beside.parentNode!).insertBefore(element, before);
      if (appearanceOf(neighbours) === appearance) break;
      element.remove();
    }
    const raised = element.isConnected ? raiseCaptions(image, element) : [];
    this.#listeners.keep({ disconnect: () => raised.forEach((animation) => animation.cancel()) });
    this.#watch(image, parent);
    hadFocus?.focus({ preventScroll: true });
    return element.isConnected;
  }

  remove(): void {
    this.#listeners.clear();
    this.#isCurrent = false;
    this.#element.remove();
  }

  /** New siblings or classes can make other selectors match. */
  #watch(image: Element, parent: Node): void {
    const isForeign = (node: Node): boolean =>
      node === this.#element || node.nodeName !== this.#element.nodeName;
    // The elements of other marked images come and go without changing anything, and must not set each other off.
    const matters = ({ type, addedNodes, removedNodes }: MutationRecord): boolean =>
      type === 'attributes' || [...addedNodes, ...removedNodes].some(isForeign);
    const observer = new MutationObserver((records) => {
      if (!records.some(matters)) return;
      this.#isCurrent = false;
      this.#onOutdated();
    });
    for (const box of [...selfAndAncestors(image), ...(parent as Element).children].filter(
      (each) => each !== this.#element,
    ))
      observer.observe(box, { childList: box.contains(image), attributeFilter: ['class'] });
    observer.observe(parent, { childList: true, attributeFilter: ['class'] });
    this.#listeners.keep(observer);
    this.#isCurrent = true;
  }
}
