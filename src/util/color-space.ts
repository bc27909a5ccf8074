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
  const settings: CanvasRenderingContext2DSettings = { willReadFrequently: true, colorSpace: 'display-p3' };
  return (
    document.createElement('canvas').getContext('2d', settings)!.getContextAttributes?.().colorSpace ===
    'display-p3'
  );
}
