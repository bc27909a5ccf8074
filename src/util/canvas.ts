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

let colorSpace: PredefinedColorSpace | undefined;

/**
 * The colour space in which pictures are read and blocks are drawn. It is chosen once for the page, because pixels that
 * were read earlier are kept. If the window moves to another display, the browser converts the canvas for it.
 */
export function displayColorSpace(): PredefinedColorSpace {
  return (colorSpace ??= matchMedia('(color-gamut: p3)').matches && canReadP3() ? 'display-p3' : 'srgb');
}

/** Firefox ignores the colour space of a 2D canvas. Its sRGB pixels would look oversaturated if they were drawn as P3. */
function canReadP3(): boolean {
  const context = document.createElement('canvas').getContext('2d', { colorSpace: 'display-p3' });
  return context?.getContextAttributes().colorSpace === 'display-p3';
}
