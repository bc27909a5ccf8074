// For editors that strip unknown tags: <img data-pixel-blocks="magnet wave" data-pixel-blocks-grid="200">.
import { allSettings } from './attributes.js';

const MARK = 'data-pixel-blocks';

function wrapInElement(image: Element): void {
  if (!image.isConnected || image.closest('pixel-blocks') || (image as HTMLElement).isContentEditable) return;
  const element = document.createElement('pixel-blocks');
  const settings = allSettings().map(({ attribute }) => attribute);
  for (const { name, value } of image.attributes) {
    const attribute = name === MARK ? 'effect' : name.replace(`${MARK}-`, '');
    // The image's classes and style place it in the page, and now do that for the element.
    const isKept = name.startsWith(MARK) ? settings.includes(attribute) : name === 'class';
    if (isKept) element.setAttribute(attribute, value);
  }
  element.style.cssText = (image as HTMLElement).style.cssText;
  const whole = image.closest('picture') ?? image;
  whole.replaceWith(element);
  element.append(whole);
}

/** Wraps each marked image in an element, now and whenever one is added. */
export function watchMarkedImages(): void {
  const selector = `img[${MARK}]`;
  const visit = (node: Node): void => {
    if (node instanceof Element)
      (node.matches(selector) ? [node] : node.querySelectorAll(selector)).forEach(wrapInElement);
  };
  new MutationObserver((records) => {
    for (const { target, addedNodes, attributeName } of records)
      (attributeName ? [target] : addedNodes).forEach(visit);
  }).observe(document, { subtree: true, childList: true, attributeFilter: [MARK] });
  visit(document.documentElement);
}
