// Finds a place for a marked image's element while its blocks show. Any new element can change what selectors such
// as `img + figcaption` or `:last-child` match, so each place is tried, and kept only if the page stays as it was.
import { appearanceOf, nearCousinsOf, nearSiblingsOf, withNearDescendants } from '../../page/neighbours.js';
import { type SelectorChange, watchSelectors } from '../../page/selectors.js';
import { Listeners } from '../../util/listeners.js';
import { selfAndAncestors } from '../../util/tree.js';
import { isStackingContext, raiseCaptions } from './stacking.js';

/** The element must stay inside these, or it would not share their top layer or be hidden with their content. */
const BOUNDARIES = 'dialog, details, [popover], :fullscreen, html';
/** A page's observer may answer each new element with a change, and so would hang the page if we always answered that. */
const MAX_TRIES_A_FRAME = 4;

interface Place {
  /** The image or the ancestor that the element becomes a sibling of. */
  beside: Element;
  before: Node | null;
}

/** The elements of the page's marked images that are in the tree now. */
const placed = new Map<Node, Placement>();
/** All such elements, also those that have left it. */
const ours = new WeakSet<Node>();

function hasBackground(box: Element): boolean {
  const { backgroundColor, backgroundImage } = getComputedStyle(box);
  return backgroundImage !== 'none' || backgroundColor !== 'rgba(0, 0, 0, 0)';
}

/** The nearer a place is to the image, the more of the page's clipping and stacking acts on the blocks by itself. */
function* placesFor(image: Element): Generator<Place> {
  let [isClear, isSealed] = [true, false];
  for (const beside of selfAndAncestors(image)) {
    if (beside.matches(BOUNDARIES)) return;
    // Before a box, the blocks could lie under its background.
    isClear &&= !hasBackground(beside);
    // No caption can be raised out of a stacking context, so the blocks are better off under the whole of it.
    isSealed ||= beside !== image && isStackingContext(beside);
    // A custom element may treat each of its children as content, as a carousel does.
    const parent = beside.parentElement;
    if (parent?.shadowRoot || parent?.localName.includes('-')) continue;
    if (isClear && isSealed) yield { beside, before: beside };
    yield { beside, before: beside.nextSibling };
    if (isClear && beside === image) yield { beside, before: beside };
    if (beside.nextElementSibling) yield { beside, before: null };
  }
}

/** The elements whose style a new sibling of `beside` is likely to change. */
function neighboursOf(beside: Element, image: Element): Element[] {
  const near = [...nearSiblingsOf(beside).flatMap(withNearDescendants), ...nearCousinsOf(beside)];
  return [...new Set([...selfAndAncestors(image), ...near])].filter((element) => !ours.has(element));
}

export class Placement {
  readonly #element: Element;
  readonly #onOutdated: () => void;
  readonly #listeners = new Listeners();
  #isCurrent = false;
  #triesThisFrame = 0;
  #isOverdue = false;
  #neighbours: Element[] = [];
  #focused: HTMLElement | null = null;

  /** `onOutdated` says that the page has changed round the element, so that its place must be found again. */
  constructor(element: Element, onOutdated: () => void) {
    this.#element = element;
    this.#onOutdated = onOutdated;
    ours.add(element);
  }

  /** Returns whether the element was put in a place just now. If every place would change the page, it stays out. */
  placeBeside(image: Element): boolean {
    if (this.#isCurrent) return false;
    this.#countTry();
    const element = this.#element;
    const watched = new Set(selfAndAncestors(image));
    for (const { beside, before } of placesFor(image)) {
      const neighbours = (this.#neighbours = neighboursOf(beside, image));
      for (const neighbour of neighbours) watched.add(neighbour);
      const appearance = appearanceOf(neighbours);
      beside.parentNode!.insertBefore(element, before);
      if (appearanceOf(neighbours) === appearance) break;
      element.remove();
    }
    if (element.isConnected) placed.set(element, this);
    const raised = element.isConnected ? raiseCaptions(image, element) : [];
    this.#listeners.keep({ disconnect: () => raised.forEach((animation) => animation.cancel()) });
    // The elements of other marked images come and go without changing anything, and must not set each other off.
    const isIgnored = (node: Node): boolean => node !== element && ours.has(node);
    watchSelectors({ image, element, watched, isIgnored }, this.#listeners, (change) =>
      this.#onChange(change),
    );
    this.#isCurrent = true;
    this.#focused?.focus({ preventScroll: true });
    this.#focused = null;
    return element.isConnected;
  }

  remove(): void {
    const peers = this.#peers;
    const appearance = peers.length ? appearanceOf(this.#neighbours) : '';
    this.#takeOut();
    this.#focused = null;
    // Another image's element may have done no harm only while this one was there too.
    if (peers.length && appearanceOf(this.#neighbours) !== appearance)
      for (const peer of peers) peer.#outdate();
  }

  /** The placements of the other images whose elements have the same parent. */
  get #peers(): Placement[] {
    const { parentNode } = this.#element;
    const peers = parentNode ? [...placed].filter(([other]) => other.parentNode === parentNode) : [];
    return peers.map(([, peer]) => peer).filter((peer) => peer !== this);
  }

  #takeOut(): void {
    this.#focused ??= this.#element.shadowRoot!.activeElement as HTMLElement | null;
    this.#listeners.clear();
    this.#isCurrent = this.#isOverdue = false;
    this.#element.remove();
    placed.delete(this.#element);
  }

  #outdate(): void {
    this.#takeOut();
    this.#onOutdated();
  }

  #onChange(change: SelectorChange): void {
    if (change === 'hover') return this.#outdate();
    // Its peers leave too, so that each new place is judged against the page as it is without any of them.
    if (this.#triesThisFrame < MAX_TRIES_A_FRAME)
      return [this, ...this.#peers].forEach((placement) => placement.#outdate());
    this.#isOverdue = true;
    // If the page has taken the element out, the image must get its pixels back meanwhile.
    this.#onOutdated();
  }

  #countTry(): void {
    if (this.#triesThisFrame++) return;
    requestAnimationFrame(() => {
      this.#triesThisFrame = 0;
      if (this.#isOverdue) this.#onChange('page');
    });
  }
}
