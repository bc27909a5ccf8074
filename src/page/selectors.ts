// Tells when other selectors may have come to match round a marked image.
import type { Listeners } from '../util/listeners.js';
import { selfAndAncestors } from '../util/tree.js';

/** Scripts write these attributes in every frame, and selectors hardly ever name them. */
const IGNORED_ATTRIBUTES = /^(style|data-pixel-blocks-.*)$/;

/** A pointer has entered or left the image, or the page has new elements, new attributes or another size. */
export type SelectorChange = 'hover' | 'page';

interface Surroundings {
  image: Element;
  /** The element that serves the image. */
  element: Element;
  /** The elements whose attributes and children matter. */
  watched: Iterable<Element>;
  /** The coming and going of such a node is no change. */
  isIgnored(node: Node): boolean;
}

export function watchSelectors(
  { image, element, watched, isIgnored }: Surroundings,
  listeners: Listeners,
  onChange: (change: SelectorChange) => void,
): void {
  const counts = (node: Node): boolean => node.nodeType === Node.ELEMENT_NODE && !isIgnored(node);
  const matters = ({
    target,
    attributeName: name,
    oldValue,
    addedNodes,
    removedNodes,
  }: MutationRecord): boolean =>
    name
      ? !IGNORED_ATTRIBUTES.test(name) && (target as Element).getAttribute(name) !== oldValue
      : [...addedNodes, ...removedNodes].some(counts);
  const observer = listeners.keep(
    new MutationObserver((records) => records.some(matters) && onChange('page')),
  );
  const [path, shared] = [selfAndAncestors(image), selfAndAncestors(element)];
  for (const node of [...watched, ...path.map((box) => box.parentNode!)])
    observer.observe(node, { childList: true, attributeOldValue: true });
  for (const box of path.filter((each) => !shared.includes(each)))
    listeners.on(box, 'pointerenter pointerleave', () => onChange('hover'), {});
  listeners.on(image.ownerDocument, 'fullscreenchange', () => onChange('page'));
  listeners.on(image.ownerDocument.defaultView ?? window, 'resize', () => onChange('page'), {});
}
