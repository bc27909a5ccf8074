// Keeps what the page paints over a marked image, such as a caption, over its blocks too.
import { nearSiblingsOf, withNearDescendants } from '../../page/neighbours.js';
import { override } from '../../util/overrides.js';
import { hasTransform } from '../../util/transforms.js';
import { selfAndAncestors } from '../../util/tree.js';

/** An element, or its `::before` or `::after`. */
interface Part {
  box: Element;
  pseudoElement?: string;
}

function takesZIndex(box: Element, { position }: CSSStyleDeclaration): boolean {
  const parent = selfAndAncestors(box)[1];
  return position !== 'static' || (!!parent && /flex|grid/.test(getComputedStyle(parent).display));
}

/** Nothing from outside such a box can be painted between the things that are in it. */
export function isStackingContext(box: Element): boolean {
  const style = getComputedStyle(box);
  const { zIndex, position, opacity, isolation, filter, clipPath, mixBlendMode, contain, willChange } = style;
  return (
    (zIndex !== 'auto' && takesZIndex(box, style)) ||
    /fixed|sticky/.test(position) ||
    /layout|paint|strict|content/.test(contain) ||
    /transform|opacity/.test(willChange) ||
    `${[opacity, isolation, filter, clipPath, mixBlendMode]}` !== '1,auto,none,none,normal' ||
    hasTransform(box, style)
  );
}

/** The `z-index` that decides where the innermost of these nested boxes is painted, as seen from outside them all. */
export function zIndexOf(nested: Element[]): string {
  const outermost = nested.filter(isStackingContext).pop();
  const style = outermost && getComputedStyle(outermost);
  return style && takesZIndex(outermost, style) ? style.zIndex : 'auto';
}

function overlaps(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** Such a box is painted after all that is in the normal flow, in the order of the tree. */
function isLayered(box: Element): boolean {
  return getComputedStyle(box).position !== 'static' || isStackingContext(box);
}

/** The outermost layered boxes among an element and its descendants. */
function layeredBoxesIn(element: Element): Element[] {
  const layered = withNearDescendants(element).filter(isLayered);
  return layered.filter((box) => !layered.some((outer) => outer !== box && outer.contains(box)));
}

/** What the page paints over the image, and whether the tree has it before our element, which would then cover it. */
function* partsOver(image: Element, element: Element): Generator<Part & { isCovered: boolean }> {
  const bounds = image.getBoundingClientRect();
  const liesOnImage = (box: Element): boolean => overlaps(box.getBoundingClientRect(), bounds);
  const precedes = (a: Element, b: Element): boolean =>
    !!(a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING);
  const [path, shared] = [selfAndAncestors(image), selfAndAncestors(element)];
  // Once the image is in a layered box itself, only what comes later is painted over it.
  let [isInLayer, isInFloat] = [false, false];
  for (const [at, box] of path.slice(0, -2).entries()) {
    if (shared.includes(box) && isStackingContext(box)) return;
    const parent = path[at + 1];
    isInLayer ||= isLayered(box);
    isInFloat ||= getComputedStyle(box).float !== 'none';
    for (const sibling of nearSiblingsOf(box)) {
      const isLater = precedes(box, sibling);
      if (sibling === box || sibling === element || (isInLayer && !isLater)) continue;
      const layered = layeredBoxesIn(sibling);
      // A grid or a negative margin can lay a box of the normal flow on the image. Text only flows round a float.
      if (!layered.length && isLater && !isInLayer && !isInFloat && liesOnImage(sibling))
        yield { box: sibling, isCovered: true };
      for (const each of layered.filter(liesOnImage)) yield { box: each, isCovered: precedes(each, element) };
    }
    for (const pseudoElement of isInLayer ? ['::after'] : ['::before', '::after']) {
      const { content, position } = getComputedStyle(parent, pseudoElement);
      const isCovered = shared.includes(parent) ? pseudoElement === '::before' : precedes(parent, element);
      if (content !== 'none' && position !== 'static') yield { box: parent, pseudoElement, isCovered };
    }
  }
}

/**
 * Raises what lies on the image above the element that has just been put near it, until the animations are cancelled.
 * If one part needs that, all are raised, so that they keep their order among themselves.
 */
export function raiseCaptions(image: Element, element: Element): Animation[] {
  const shared = selfAndAncestors(element);
  const level = Number(zIndexOf(selfAndAncestors(image).filter((box) => !shared.includes(box)))) || 0;
  const parts = [...partsOver(image, element)].map((part) => {
    const style = getComputedStyle(part.box, part.pseudoElement);
    const isReady = takesZIndex(part.box, style);
    return { ...part, isReady, zIndex: (isReady && Number(style.zIndex)) || 0 };
  });
  if (!parts.some(({ isCovered, zIndex }) => isCovered && zIndex === level)) return [];
  return parts
    .filter(({ zIndex }) => zIndex >= level)
    .map(({ box, pseudoElement, isReady, zIndex }) => {
      const position = isReady ? {} : { position: 'relative', inset: 'auto' };
      return override(box, { ...position, zIndex: zIndex + 1 }, { pseudoElement });
    });
}
