import { NAMES_BY_ATTRIBUTE } from './attributes.js';
import { MARK } from './marked-images.js';

/** Wraps an image in the element. */
export function upgradeImage(image: Element): void {
  if (!image.isConnected || image.closest('pixel-blocks') || (image as HTMLElement).isContentEditable) return;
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
