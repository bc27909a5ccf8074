// What every contender draws: the same picture, grid, camera and wave.
import photoUrl from '../demo/public/art/photo.jpg?url';

export const ASPECT = 16 / 9;
export const FRAME_SECONDS = 1 / 60;
/** Lengths are fractions of the picture's width. */
export const EYE_DISTANCE = 2;
export const FIELD_OF_VIEW_DEGREES = (2 * Math.atan(0.5 / ASPECT / EYE_DISTANCE) * 180) / Math.PI;
export const WAVE = { amplitude: 0.04, frequency: 2.5, speed: 0.35, way: [0.8, -0.6] } as const;
export const LIGHT = [-0.45, 0.62, 0.64] as const;

export interface Stage {
  /** The canvas, in device pixels. */
  width: number;
  height: number;
  columns: number;
  rows: number;
}

export function stageFor(blocks: number, width: number): Stage {
  const columns = Math.round(Math.sqrt(blocks * ASPECT));
  return { width, height: Math.round(width / ASPECT), columns, rows: Math.round(columns / ASPECT) };
}

/** Puts an element on the page at the stage's size in device pixels. */
export function mount<Mounted extends HTMLElement>(
  element: Mounted,
  { width, height }: Pick<Stage, 'width' | 'height'>,
): Mounted {
  element.style.display = 'block';
  element.style.maxWidth = 'none';
  element.style.width = `${width / devicePixelRatio}px`;
  element.style.height = `${height / devicePixelRatio}px`;
  return document.body.appendChild(element);
}

export async function paintPicture(
  width: number,
  url = photoUrl,
  height = Math.round(width / ASPECT),
): Promise<OffscreenCanvasRenderingContext2D> {
  const image = await createImageBitmap(await (await fetch(url)).blob());
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  return context;
}

export async function pictureBitmap(width: number): Promise<ImageBitmap> {
  return (await paintPicture(width)).canvas.transferToImageBitmap();
}

/** RGBA for each cell, row by row from the top left. */
export async function cellColors({ columns, rows }: Stage): Promise<Uint8Array> {
  return new Uint8Array((await paintPicture(columns)).getImageData(0, 0, columns, rows).data.buffer);
}

/** Where the camera sees a cell under the wave, for the libraries that have no third dimension. */
export function placeOnCanvas(
  place: { x: number; y: number },
  cell: number,
  stage: Stage,
  seconds: number,
): void {
  const { columns, rows, width, height } = stage;
  const x = ((cell % columns) + 0.5 - columns / 2) / columns;
  const y = (rows / 2 - Math.floor(cell / columns) - 0.5) / columns;
  const cycles = (x * WAVE.way[0] + y * WAVE.way[1]) * WAVE.frequency - WAVE.speed * seconds;
  const zoom = width / (1 - (WAVE.amplitude * Math.sin(2 * Math.PI * cycles)) / EYE_DISTANCE);
  place.x = width / 2 + x * zoom;
  place.y = height / 2 - y * zoom;
}
