import { displayColorSpace } from './color-space.js';

/** Setting a canvas's size clears and reallocates it, even to the size that it has. */
export function resizeCanvas(canvas: HTMLCanvasElement, width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

/** Its pixels are in the display's colour space unless another is given, and `getImageData` returns them so. */
export function createContext(
  width: number,
  height: number,
  willReadFrequently = false,
  colorSpace = displayColorSpace(),
): CanvasRenderingContext2D {
  const canvas = document.createElement('canvas');
  resizeCanvas(canvas, width, height);
  return canvas.getContext('2d', { willReadFrequently, colorSpace })!;
}
