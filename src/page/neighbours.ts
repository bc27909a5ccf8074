// The elements round a box, and a summary of how they look that can be compared from one moment to the next.
import { selfAndAncestors } from '../util/tree.js';

/** So many siblings on each side count as near, and so many descendants of each. */
const NEAR_SIBLINGS = 30;
const NEAR_DESCENDANTS = 12;
const NEAR_COUSINS = 80;
/** Layout shows in the rectangles. These show the rest of what a rule commonly changes. */
const COMPARED_STYLES = [
  ...['color', 'background-color', 'background-image', 'border-color', 'border-radius', 'outline'],
  ...['box-shadow', 'opacity', 'visibility', 'filter', 'clip-path', 'transform', 'z-index', 'overflow'],
  ...['object-fit', 'object-position', 'padding', 'border-width', 'text-align', 'text-decoration-line'],
  ...['font-weight', 'font-style', 'content'],
];

/** The box and its nearest siblings, together with the first and the last, which selectors often single out. */
export function nearSiblingsOf(box: Element): Element[] {
  const siblings = [...(box.parentNode?.children ?? [])];
  const at = siblings.indexOf(box);
  const near = siblings.slice(Math.max(at - NEAR_SIBLINGS, 0), at + NEAR_SIBLINGS);
  return [...new Set([...siblings.slice(0, 2), ...near, ...siblings.slice(-2)])];
}

/** The element and its first few descendants. */
export function withNearDescendants(element: Element): Element[] {
  const walker = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_ELEMENT);
  const found = [element];
  while (found.length <= NEAR_DESCENDANTS && walker.nextNode()) found.push(walker.currentNode as Element);
  return found;
}

/** The nearest elements outside the box's parent. A rule with `:has()` can restyle them for a change inside it. */
export function nearCousinsOf(box: Element): Element[] {
  const cousins: Element[] = [];
  for (const ancestor of selfAndAncestors(box).slice(1)) {
    let [next, previous] = [ancestor.nextElementSibling, ancestor.previousElementSibling];
    while ((next || previous) && cousins.length < NEAR_COUSINS) {
      cousins.push(...[next, previous].flatMap((sibling) => (sibling ? withNearDescendants(sibling) : [])));
      [next, previous] = [next?.nextElementSibling ?? null, previous?.previousElementSibling ?? null];
    }
  }
  return cousins;
}

function stylesOf(element: Element, pseudoElement?: string): string[] {
  const style = getComputedStyle(element, pseudoElement);
  return pseudoElement && style.content === 'none'
    ? []
    : COMPARED_STYLES.map((name) => style.getPropertyValue(name));
}

export function appearanceOf(elements: Element[]): string {
  const describe = (element: Element): unknown[] => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const styles = [undefined, '::before', '::after'].map((part) => stylesOf(element, part));
    return [x, y, width, height, styles];
  };
  // A property with a transition has its old value at first, so the transition itself is what shows.
  const roots = new Set(elements.map((element) => element.getRootNode() as Document | ShadowRoot));
  return `${elements.map(describe)} ${[...roots].map((root) => root.getAnimations?.().length)}`;
}
