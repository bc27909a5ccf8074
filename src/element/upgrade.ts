// For editors that strip unknown tags: <img data-pixel-blocks="magnet wave" data-pixel-blocks-grid="200">.
import { NAMES_BY_ATTRIBUTE } from './attributes.js';

const MARK = 'data-pixel-blocks';

function upgrade(image: Element): void {
  if (image.closest('pixel-blocks') || (image as HTMLElement).isContentEditable) return;
  const element = document.createElement('pixel-blocks');
  for (const { name, value } of image.attributes) {
    const attribute = name === MARK ? 'effect' : name.replace(`${MARK}-`, '');
    // The image's classes and style place it in the page, and now do that for the element.
    const isKept = name.startsWith(MARK) ? NAMES_BY_ATTRIBUTE.has(attribute) : name === 'class';
    if (isKept) element.setAttribute(attribute, value);
  }
  element.style.cssText = (image as HTMLElement).style.cssText;
  const whole = image.closest('picture') ?? image;
  whole.replaceWith(element);
  element.append(whole);
}

/** Wraps each marked image in the element, now and whenever one is added. */
export function upgradeImages(): void {
  const selector = `img[${MARK}]`;
  const visit = (node: Node): void => {
    if (!node.isConnected || !(node instanceof Element)) return;
    for (const image of node.matches(selector) ? [node] : node.querySelectorAll(selector)) upgrade(image);
  };
  new MutationObserver((records) => {
    for (const { type, target, addedNodes } of records)
      (type === 'attributes' ? [target] : addedNodes).forEach(visit);
  }).observe(document, { subtree: true, childList: true, attributeFilter: [MARK] });
  visit(document.documentElement);
}
