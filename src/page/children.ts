// Tells which of an element's children are slides, and whether they are together one text.
import { shownTextNodesOf } from '../sources/text/nodes.js';

type Media = HTMLImageElement | HTMLVideoElement | HTMLCanvasElement;

/** It makes any child a slide. On an `<img>`, its value is the URL of a model whose poster that image is. */
export const SLIDE = 'data-pixel-blocks-slide';
const PICTURES = 'img, video, canvas';

/** Words and a picture are in one line if the nearest of these is the same for both. */
const BLOCKS =
  'p, div, figure, figcaption, li, h1, h2, h3, h4, h5, h6, blockquote, section, article, header, footer';

/** Words that share a line with a picture make the children a text. Words apart from it are only its caption. */
export function isText(host: Element, media: Element[]): boolean {
  const blockOf = (element: Element): Element => {
    const block = element.closest(BLOCKS);
    return block && host.contains(block) ? block : host;
  };
  const blocks = new Set(media.map(blockOf));
  return shownTextNodesOf(host).some(({ data, parentElement: parent }) => {
    if (!data.trim() || parent!.closest('video, canvas')) return false;
    return !media.length || (blocks.has(blockOf(parent!)) && getComputedStyle(parent!).display !== 'none');
  });
}

export function isPicture(slide: Element): slide is Media {
  return slide.matches(PICTURES);
}

export function hasWords(slide: Element, host: Element): boolean {
  const figure = slide.closest('figure');
  return !isPicture(slide) || (host.contains(figure) && !!figure!.querySelector('figcaption'));
}

/** A mark on a link or a figure that holds a picture changes nothing, as that picture is a slide already. */
export function slidesIn(parent: Element): HTMLElement[] {
  return [...parent.children].flatMap((child) => {
    if (isPicture(child)) return child;
    const inner = slidesIn(child);
    return child.hasAttribute(SLIDE) && (!inner.length || isText(child, inner))
      ? (child as HTMLElement)
      : inner;
  });
}
