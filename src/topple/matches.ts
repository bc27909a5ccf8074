// Finds the elements of `topple-onto`, and notices when they or their places change.
import { watchMovement } from '../page/movement.js';
import { warn } from '../util/failure.js';
import { Listeners } from '../util/listeners.js';
import { isSameList } from '../util/math.js';
import { middleOf } from '../util/rects.js';
import { selfAndAncestors } from '../util/tree.js';
import { MAX_OBSTACLES } from './constants.js';

/** Each element is told of each fault of its selector once. */
const warned = new WeakMap<Element, Set<string>>();

function warnOnce(host: Element, message: string): void {
  const told = warned.get(host) ?? new Set();
  if (!told.has(message)) warn(message);
  warned.set(host, told.add(message));
}

/** Gives nothing if the selector is invalid. The element can't land on itself, nor on what it lies in. */
function query(host: Element, selector: string): Element[] | undefined {
  const own = selfAndAncestors(host);
  const roots = new Set(own.map((element) => element.getRootNode() as ShadowRoot));
  const servers = host.constructor as unknown as { for(image: Element): Element | null };
  const isSolid = (element: Element): boolean =>
    !own.includes(element) &&
    !host.contains(element) &&
    !(element.matches('img[data-pixel-blocks]') && servers.for(element) === host) &&
    element.getClientRects().length > 0 &&
    (element.checkVisibility?.({ checkOpacity: true, checkVisibilityCSS: true }) ?? true);
  try {
    return [...roots].flatMap((root) => [...root.querySelectorAll(selector)]).filter(isSolid);
  } catch {
    return undefined;
  }
}

function nearest(elements: Element[], box: Element): Element[] {
  const { x, y } = middleOf(box.getBoundingClientRect());
  const distanceOf = (element: Element): number => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    // What lies above the picture is the least likely to be met.
    return Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, 3 * (y - bottom), 0));
  };
  const distances = new Map(elements.map((element) => [element, distanceOf(element)]));
  return elements.sort((a, b) => distances.get(a)! - distances.get(b)!).slice(0, MAX_OBSTACLES);
}

export class Matches {
  elements: Element[] = [];
  /** The selector matched something at the start. If not, the blocks stay in the box for the whole fall. */
  readonly hasAny: boolean;
  readonly #host: Element;
  readonly #box: Element;
  readonly #selector: string;
  readonly #onChange: () => void;
  readonly #listeners = new Listeners();
  #request = 0;

  /** `onChange` is called at most once a frame, whenever something may have moved or changed its shape. */
  constructor(host: Element, box: Element, selector: string, onChange: () => void) {
    [this.#host, this.#box, this.#selector, this.#onChange] = [host, box, selector, onChange];
    const found = selector ? query(host, selector) : [];
    const fault = found ? 'matches nothing that shows' : 'is no CSS selector';
    this.hasAny = !!found?.length;
    if (this.hasAny) this.#take(found!);
    else if (selector)
      warnOnce(host, `topple-onto: "${selector}" ${fault}. The blocks land in the element's own box.`);
  }

  stop(): void {
    this.#listeners.clear();
    cancelAnimationFrame(this.#request);
  }

  #take(found: Element[]): void {
    const isOver = found.length > MAX_OBSTACLES;
    const message = `matches more than ${MAX_OBSTACLES} elements. The blocks land on the nearest ${MAX_OBSTACLES}.`;
    if (isOver) warnOnce(this.#host, `topple-onto: "${this.#selector}" ${message}`);
    const elements = isOver ? nearest(found, this.#box) : found;
    if (isSameList(elements, this.elements)) return;
    this.elements = elements;

    const [listeners, document] = [this.#listeners, this.#host.ownerDocument];
    listeners.clear();
    for (const element of [this.#box, ...elements]) watchMovement(element, listeners, this.#checkSoon);
    listeners.on(document.fonts, 'loadingdone', this.#checkSoon);
    listeners.on(document, 'load', this.#checkSoon);
    const everything = { subtree: true, childList: true, characterData: true, attributes: true };
    listeners.keep(new MutationObserver(this.#checkSoon)).observe(document, everything);
  }

  readonly #checkSoon = (): void => {
    this.#request ||= requestAnimationFrame(() => {
      this.#request = 0;
      this.#take(query(this.#host, this.#selector)!);
      this.#onChange();
    });
  };
}
