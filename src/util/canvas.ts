/** Setting a canvas's size clears and reallocates it, even to the size that it has. */
export function resizeCanvas(canvas: HTMLCanvasElement, width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

export function createContext(
  width: number,
  height: number,
  willReadFrequently = false,
): CanvasRenderingContext2D {
  const canvas = document.createElement('canvas');
  resizeCanvas(canvas, width, height);
  return canvas.getContext('2d', { willReadFrequently })!;
}
