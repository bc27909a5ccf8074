// Small pictures, made on the spot.

/** `colorAt` gives red, green, blue and, if not opaque, alpha, each from 0 to 255. */
export function canvasOf(width: number, height: number, colorAt: (x: number, y: number) => number[]) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const image = new ImageData(width, height);
  for (let at = 0; at < width * height; at++) {
    const [red, green, blue, alpha = 255] = colorAt(at % width, Math.floor(at / width));
    image.data.set([red, green, blue, alpha], at * 4);
  }
  canvas.getContext('2d')!.putImageData(image, 0, 0);
  return canvas;
}

/** A PNG, as a URL. */
export function picture(width: number, height: number, colorAt: (x: number, y: number) => number[]) {
  return canvasOf(width, height, colorAt).toDataURL();
}

export function solid(width: number, height: number, color: string) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  Object.assign(canvas.getContext('2d')!, { fillStyle: color }).fillRect(0, 0, width, height);
  return canvas.toDataURL();
}

/** Every pixel differs from its neighbours. */
export const confettiAt = (x: number, y: number) => [
  (x * 97 + y * 31) % 256,
  (x * 53 + y * 151) % 256,
  (x * 17 + y * 71 + 90) % 256,
];
export const confetti = (width: number, height: number) => picture(width, height, confettiAt);

/** Smooth, as a photo is. */
export const gradient = (width: number, height: number) =>
  picture(width, height, (x, y) => [
    (255 * x) / width,
    (255 * y) / height,
    128 + 100 * Math.sin((9 * (x + y)) / width),
  ]);
