// The page's own pictures, which obey its pause button. Those that a flight adds are not among them.
import type { PixelBlocks } from 'pixel-blocks';

const pictures = new Set<PixelBlocks>();
let isPaused = false;

function obey(picture: PixelBlocks): void {
  // A picture that has yet to build itself must show whole, not stopped at its start.
  Object.assign(picture, { paused: isPaused, motion: isPaused ? 'never' : 'always' });
}

export function addPicture(picture: PixelBlocks): void {
  pictures.add(picture);
  obey(picture);
}

export function pausePictures(wanted: boolean): void {
  isPaused = wanted;
  pictures.forEach(obey);
}
