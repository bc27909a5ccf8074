// Galleries and shows of small pictures.
import { html } from './browser.js';
import { create } from './element.js';

/** An element in the page with a child image for each URL. It has not been asked for its blocks. */
export function withSlides(urls: string[], attributes = {}, image = {}) {
  const element = create({ grid: 8, width: 64, height: 64, effect: 'none', duration: 1, ...attributes });
  for (const [index, src] of urls.entries())
    element.append(Object.assign(new Image(), { ...image, src, alt: `Slide ${index}` }));
  return html('').appendChild(element);
}
