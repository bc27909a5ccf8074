// What the playground's buttons do to the preview, where that takes more than one call.
import type { PixelBlocks } from 'pixel-blocks';

const FAR_AWAY = { x: -100, y: -100 };

/** Pauses on the very frame that shows. */
export function freeze(element: PixelBlocks): void {
  if (element.paused) return;
  // A pause undoes what the visitor's pointer did, unless a script has a pointer there too.
  element.pointers = [FAR_AWAY];
  element.pause();
  element.pointers = [];
}

/** `reset()` also takes back a dragged view, but here that view is a part of the scene. */
export function rewind(element: PixelBlocks): void {
  const { cameraYaw, cameraPitch } = element;
  element.reset();
  if (element.cameraYaw !== cameraYaw) element.cameraYaw = cameraYaw;
  if (element.cameraPitch !== cameraPitch) element.cameraPitch = cameraPitch;
}

/** Has the element open its source again, as on a page that has just loaded. */
export async function loadAfresh(element: PixelBlocks): Promise<void> {
  const stage = element.parentElement!;
  element.remove();
  // The element takes an absence that ends at once for a move, and keeps what it has loaded.
  await Promise.resolve();
  stage.append(element);
}
