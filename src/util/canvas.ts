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

let chosenColorSpace: PredefinedColorSpace | undefined;

/**
 * The colour space in which pictures are read and blocks are drawn. It is chosen once for the page, because pixels that
 * were read earlier are kept. If the window moves to another display, the browser converts the canvas for it.
 */
export function displayColorSpace(): PredefinedColorSpace {
  return (chosenColorSpace ??=
    matchMedia('(color-gamut: p3)').matches && canReadP3() ? 'display-p3' : 'srgb');
}

/** Firefox ignores the colour space of a 2D canvas. Its sRGB pixels would look oversaturated if they were drawn as P3. */
function canReadP3(): boolean {
  return createContext(1, 1, true, 'display-p3').getContextAttributes?.().colorSpace === 'display-p3';
}
