// For editors that strip unknown tags: <img data-pixel-blocks="magnet wave" data-pixel-blocks-grid="200">.
import { allSettings } from './attributes.js';

const MARK = 'data-pixel-blocks';
/** It is an attribute, so that a clone of a wrapper is one too. */
const OVERLAY = `${MARK}-overlay`;

/** The images of the elements that don't wrap theirs. */
const imagesApart = new WeakMap<Element, HTMLImageElement>();
const elements = new Map<HTMLImageElement, Element>();

/** The image that an element was made for, if it was. */
export function markedImageOf(element: Element): HTMLImageElement | undefined {
  if (element.hasAttribute(OVERLAY))
    return imagesApart.get(element) ?? element.querySelector('img') ?? undefined;
}

function copySetting(image: Element, name: string, element: Element): void {
  const attribute = name === MARK ? 'effect' : name.slice(MARK.length + 1);
  if (!name.startsWith(MARK) || !allSettings().some((named) => named.attribute === attribute)) return;
  const value = image.getAttribute(name);
  if (value === null) element.removeAttribute(attribute);
  else element.setAttribute(attribute, value);
}

function wantsWrapper(image: Element): boolean {
  return image.getAttribute(`${MARK}-wrap`)?.trim().toLowerCase() !== 'none';
}

function createElementFor(image: HTMLImageElement): Element {
  const element = document.createElement('pixel-blocks');
  element.setAttribute(OVERLAY, '');
  for (const name of image.getAttributeNames()) copySetting(image, name, element);
  if (wantsWrapper(image)) {
    const whole = image.closest('picture') ?? image;
    const { parentNode, nextSibling } = whole;
    element.append(whole);
    parentNode!.insertBefore(element, nextSibling);
  } else {
    imagesApart.set(element, image);
    // Outside <body>, so that no rule for its last child changes.
    document.documentElement.append(element);
  }
  return element;
}

/** Gives each marked image an element, now and whenever one is added, for as long as it has the mark. */
export function watchMarkedImages(): void {
  const selector = `img[${MARK}]`;
  const adopt = (image: HTMLImageElement): void => {
    const round = image.closest('pixel-blocks');
    if (elements.has(image) || !image.isConnected || image.isContentEditable) return;
    if (round && markedImageOf(round) !== image) return;
    elements.set(image, round ?? createElementFor(image));
    observer.observe(image, { attributes: true });
  };
  const visit = (node: Node): void => {
    if (node instanceof Element)
      for (const image of node.matches(selector) ? [node] : node.querySelectorAll(selector))
        adopt(image as HTMLImageElement);
  };
  const observer = new MutationObserver((records) => {
    for (const [image, element] of elements) {
      const isRight =
        image.hasAttribute(MARK) &&
        (wantsWrapper(image) ? element.contains(image) : imagesApart.has(element));
      if (isRight && image.isConnected) continue;
      elements.delete(image);
      // A wrapper that has left the page with its image may come back with it.
      if (!isRight || imagesApart.has(element)) element.replaceWith(...element.childNodes);
    }
    for (const { target, addedNodes, attributeName } of records) {
      const element = elements.get(target as HTMLImageElement);
      if (element && attributeName) copySetting(target as Element, attributeName, element);
      else (attributeName ? [target] : addedNodes).forEach(visit);
    }
  });
  observer.observe(document, { subtree: true, childList: true, attributeFilter: [MARK] });
  visit(document.documentElement);
}
