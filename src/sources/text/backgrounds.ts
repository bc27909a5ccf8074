// Backgrounds with `background-clip: text`, such as gradients that fill the letters.
import { createContext } from '../../util/canvas.js';
import { Failure } from '../../util/failure.js';
import type { Rect, Size } from '../../util/geometry.js';
import { nextEvent } from '../source.js';

const MAX_BACKGROUND_SIDE = 2048;

/** The background's CSS declarations, and the box that its element has on each line. */
export interface ClippedBackground {
  css: string;
  boxes: Rect[];
}

export type BackgroundCanvases = Map<ClippedBackground, HTMLCanvasElement>;

const totalWidth = (boxes: Rect[]): number => boxes.reduce((sum, { width }) => sum + width, 0);

/** The background of an inline element is painted as if its lines were joined end to end. */
function joinedSize({ boxes }: ClippedBackground): Size {
  return { width: totalWidth(boxes), height: boxes[0].height };
}

export async function drawBackgrounds(
  backgrounds: ClippedBackground[],
  signal: AbortSignal,
): Promise<BackgroundCanvases> {
  const byCss = new Map<string, HTMLCanvasElement>();
  const canvases: BackgroundCanvases = new Map();
  for (const background of backgrounds) {
    const size = joinedSize(background);
    const css = `${background.css};width:${size.width}px;height:${size.height}px`;
    if (!byCss.has(css)) byCss.set(css, await drawBackground(css, size, signal));
    canvases.set(background, byCss.get(css)!);
  }
  return canvases;
}

/** The browser draws the CSS inside an SVG image, so every kind of gradient works. Such an image can't load files. */
async function drawBackground(
  css: string,
  { width, height }: Size,
  signal: AbortSignal,
): Promise<HTMLCanvasElement> {
  if (/url\("(?!data:)/.test(css))
    throw new Failure(
      'unsupported',
      'Text that is filled with a picture file stays plain. Use a gradient or a data: URL.',
    );
  const escaped = css.replace(/[&<"]/g, (letter) => `&#${letter.charCodeAt(0)};`);
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><foreignObject width="100%" height="100%">` +
    `<div xmlns="http://www.w3.org/1999/xhtml" style="${escaped}"/></foreignObject></svg>`;
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  if ((await nextEvent(image, ['load', 'error'], signal)) === 'error')
    throw new Failure(
      'load',
      "Text with a gradient needs data: in the img-src of the page's Content-Security-Policy.",
    );
  const [wide, tall] = [width, height].map((side) => Math.min(Math.ceil(side) || 1, MAX_BACKGROUND_SIDE));
  const context = createContext(wide, tall);
  context.drawImage(image, 0, 0, wide, tall);
  return context.canvas;
}

/** The transform from the pixels of a background's canvas to the text's coordinates, on the line of this word. */
export function backgroundTransform(
  background: ClippedBackground,
  canvas: HTMLCanvasElement,
  { x, y, width, height }: Rect,
): DOMMatrix {
  const { boxes } = background;
  const distances = boxes.map(
    (box) =>
      Math.abs(box.y + box.height / 2 - y - height / 2) + +(x + width < box.x || x > box.x + box.width),
  );
  const line = distances.indexOf(Math.min(...distances));
  const whole = joinedSize(background);
  return new DOMMatrix()
    .translate(boxes[line].x - totalWidth(boxes.slice(0, line)), boxes[line].y)
    .scale(whole.width / canvas.width, whole.height / canvas.height);
}
