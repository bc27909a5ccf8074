import type { PixelBlocks } from '../../element/pixel-blocks.js';
import { drawnCanvasOf } from '../paintings.js';

/**
 * Stands in for the canvas of a `<pixel-blocks>` in a capture. The library would find that blank, as the GPU has handed
 * its frame over. For any other node this gives nothing, and the library does as usual.
 */
export function frameAsImage(node: Element): Node | undefined {
  const { host } = node.getRootNode() as ShadowRoot;
  if (host?.localName !== 'pixel-blocks' || !node.matches('.blocks')) return;
  const canvas = drawnCanvasOf(host as PixelBlocks);
  if (!canvas) return;
  const image = Object.assign(new Image(), { src: canvas.toDataURL() });
  image.style.cssText = `position:absolute;max-width:none;max-height:none;${canvas.style.cssText}`;
  const holder = document.createElement('div');
  holder.append(image);
  return holder;
}
