// Reading and judging frames.

export function pixelsOfImage(image: CanvasImageSource, width: number, height: number) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.drawImage(image, 0, 0, width, height);
  return context.getImageData(0, 0, width, height);
}

export async function pixelsOfBlob(blob: Blob) {
  const bitmap = await createImageBitmap(blob);
  return pixelsOfImage(bitmap, bitmap.width, bitmap.height);
}

/** The element's current frame. */
export async function frameOf(element: { toBlob(): Promise<Blob | null> }) {
  return pixelsOfBlob((await element.toBlob())!);
}

export function colorAt({ data, width }: ImageData, x: number, y: number) {
  const at = (Math.floor(y) * width + Math.floor(x)) * 4;
  return [...data.subarray(at, at + 4)];
}

/** The mean and the largest difference of any channel, premultiplied, and where pixels differ by more than 2. */
export function difference(a: ImageData, b: ImageData) {
  if (a.width !== b.width || a.height !== b.height)
    throw new Error(`${a.width}×${a.height} is not ${b.width}×${b.height}`);
  const premultiplied = ({ data }: ImageData, at: number) =>
    at % 4 === 3 ? data[at] : Math.round((data[at] * data[at | 3]) / 255);
  const changed: { x: number; y: number }[] = [];
  let [sum, max] = [0, 0];
  for (let pixel = 0; pixel < a.width * a.height; pixel++) {
    let most = 0;
    for (let at = pixel * 4; at < pixel * 4 + 4; at++) {
      const gap = Math.abs(premultiplied(a, at) - premultiplied(b, at));
      sum += gap;
      most = Math.max(most, gap);
    }
    max = Math.max(max, most);
    if (most > 2) changed.push({ x: pixel % a.width, y: Math.floor(pixel / a.width) });
  }
  return { mean: sum / a.data.length, max, changed };
}

/** The middle and the bounds of what is drawn, and its area, in pixels. */
export function coverage({ data, width }: ImageData) {
  const ink = { x: 0, y: 0, area: 0, left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    const [x, y, alpha] = [pixel % width, Math.floor(pixel / width), data[pixel * 4 + 3] / 255];
    if (!alpha) continue;
    ink.x += (x + 0.5) * alpha;
    ink.y += (y + 0.5) * alpha;
    ink.area += alpha;
    ink.left = Math.min(ink.left, x);
    ink.right = Math.max(ink.right, x + 1);
    ink.top = Math.min(ink.top, y);
    ink.bottom = Math.max(ink.bottom, y + 1);
  }
  return { ...ink, x: ink.x / ink.area, y: ink.y / ink.area };
}
