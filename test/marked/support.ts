// Pages with a marked image.
import { expect } from '@open-wc/testing';
import { html, rendered } from '../support/browser.js';
import { elementFor, showsBlocks } from '../support/element.js';
import { gradient, solid } from '../support/pictures.js';

export const [red, lime, photo] = [solid(40, 20, 'red'), solid(40, 20, 'lime'), gradient(90, 60)];
export const STILL = 'data-pixel-blocks="none" data-pixel-blocks-shadow="0"';
export const BLOCKS = `${STILL} data-pixel-blocks-rest="blocks"`;
export const MANUAL =
  'data-pixel-blocks="dissolve" data-pixel-blocks-trigger="manual" data-pixel-blocks-shadow="0"';

/** The markup in the page, with the blocks of its first image drawn. */
export async function page(markup: string, style = 'width:200px') {
  const holder = html(markup, style);
  const image = holder.querySelector('img');
  await image.decode();
  const element = elementFor(image);
  if (element) expect(await element.ready).to.be.true;
  return { holder, image, element };
}

/** Has the blocks of these images take over from the pictures, or hand back. */
export async function showBlocks(images: HTMLImageElement[], areShown = true) {
  const elements = images.map(elementFor);
  for (const element of elements) element.rest = areShown ? 'blocks' : 'auto';
  await Promise.all(elements.map((element) => element.advance(0)));
  await rendered(1);
  expect(elements.map(showsBlocks), 'the blocks show').to.eql(elements.map(() => areShown));
}

/** Where each of the page's own elements lies. */
export function boxesIn(root: Element) {
  return [root, ...root.querySelectorAll(':not(pixel-blocks)')].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return `${element.localName} ${[x, y, width, height]}`;
  });
}
