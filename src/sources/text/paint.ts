// Paints a text on a canvas, where the page has it.
import { createContext } from '../../util/canvas.js';
import { Failure } from '../../util/failure.js';
import type { Rect } from '../../util/geometry.js';
import { nextEvent } from '../source.js';
import { type Backing, type Passage, type Run, type TextLayout, union } from './layout.js';

/** Letters are drawn this far outside the canvas, so that only their shadow falls on it. */
const FAR = 20_000;
const SHADOW = /(\w+\([^)]*\)) (\S+)px (\S+)px (\S+)px/g;
const MAX_BACKING_SIDE = 2048;

export type Backings = Map<Backing, HTMLCanvasElement>;

function shadowsOf({ style }: Passage): { color: string; x: number; y: number; blur: number }[] {
  return [...style.textShadow.matchAll(SHADOW)]
    .map(([, color, x, y, blur]) => ({ color, x: +x, y: +y, blur: +blur }))
    .reverse();
}

function takePen(context: CanvasRenderingContext2D, { font, style, opacity }: Passage): void {
  Object.assign(context, {
    font,
    direction: style.direction,
    textAlign: 'left',
    globalAlpha: opacity,
    lineWidth: parseFloat(style.webkitTextStrokeWidth),
    strokeStyle: style.webkitTextStrokeColor,
    miterLimit: 4,
  });
}

/** From a stretch of a line, with its start on the baseline at the origin, to the page. */
function baselineOf(rect: Rect & Partial<Run>, metrics: TextMetrics, { style }: Passage): DOMMatrix {
  const em = parseFloat(style.fontSize);
  // Firefox 115 doesn't tell these.
  const { fontBoundingBoxAscent: ascent = 0.9 * em, fontBoundingBoxDescent: descent = 0.2 * em } = metrics;
  const middle = new DOMMatrix().translate(rect.x + rect.width / 2, rect.y + rect.height / 2);
  const drop = (ascent - descent) / 2;
  if (rect.isUpright) return middle.translate(-metrics.width / 2, drop);
  if (style.writingMode === 'horizontal-tb') return middle.translate(-rect.width / 2, drop);
  return middle.rotate(style.writingMode === 'sideways-lr' ? -90 : 90).translate(-rect.height / 2, drop);
}

/** The bounds of the lines, and of the swashes, outlines and shadows that reach beyond them. */
export function inkOf({ passages, highlights, bounds }: TextLayout): Rect {
  const ruler = createContext(1, 1);
  const inks = passages.flatMap((passage) => {
    takePen(ruler, passage);
    const shadows = shadowsOf(passage).map(({ x, y, blur }) => Math.max(Math.abs(x), Math.abs(y)) + blur);
    const reach = parseFloat(passage.style.webkitTextStrokeWidth) + Math.max(0, ...shadows);
    return passage.runs.flatMap((run) => {
      const metrics = ruler.measureText(run.text);
      const baseline = baselineOf(run, metrics, passage);
      const ruled = passage.rules.map(({ offset, thickness }) => offset + thickness);
      return [
        { x: -metrics.actualBoundingBoxLeft - reach, y: -metrics.actualBoundingBoxAscent - reach },
        {
          x: metrics.actualBoundingBoxRight + reach,
          y: Math.max(metrics.actualBoundingBoxDescent, ...ruled) + reach,
        },
      ].map((corner) => {
        const { x, y } = baseline.transformPoint(corner);
        return { x, y, width: 0, height: 0 };
      });
    });
  });
  return union([bounds, ...highlights, ...inks]);
}

/** An inline element's background runs on from line to line. */
function unbroken({ boxes }: Backing): Rect {
  return { ...boxes[0], width: boxes.reduce((sum, { width }) => sum + width, 0) };
}

/** The browser draws each background, whatever its kind of gradient. */
export async function loadBackings({ passages }: TextLayout, signal: AbortSignal): Promise<Backings> {
  const drawn = new Map<string, HTMLCanvasElement>();
  const backings: Backings = new Map();
  for (const { backing } of passages) {
    if (!backing) continue;
    const { width, height } = unbroken(backing);
    const css = `${backing.css};width:${width}px;height:${height}px`;
    if (!drawn.has(css)) drawn.set(css, await drawBacking(css, width, height, signal));
    backings.set(backing, drawn.get(css)!);
  }
  return backings;
}

async function drawBacking(
  css: string,
  width: number,
  height: number,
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
  const [wide, tall] = [width, height].map((side) => Math.min(Math.ceil(side) || 1, MAX_BACKING_SIDE));
  const context = createContext(wide, tall);
  context.drawImage(image, 0, 0, wide, tall);
  return context.canvas;
}

/** From the pixels of a backing to the page, for the line that a run is on. */
function backingPlace(backing: Backing, canvas: HTMLCanvasElement, { x, y, width, height }: Run): DOMMatrix {
  const { boxes } = backing;
  const distances = boxes.map(
    (box) =>
      Math.abs(box.y + box.height / 2 - y - height / 2) + +(x + width < box.x || x > box.x + box.width),
  );
  const line = distances.indexOf(Math.min(...distances));
  const before = unbroken({ ...backing, boxes: boxes.slice(0, line) }).width;
  const whole = unbroken(backing);
  return new DOMMatrix()
    .translate(boxes[line].x - before, boxes[line].y)
    .scale(whole.width / canvas.width, whole.height / canvas.height);
}

function paintPassage(context: CanvasRenderingContext2D, passage: Passage, backings: Backings): void {
  const { style, backing, runs, lines, rules } = passage;
  const page = context.getTransform();
  const hasStroke = parseFloat(style.webkitTextStrokeWidth) > 0;
  takePen(context, passage);
  const eachRun = (draw: (run: Run, baseline: DOMMatrix) => void, onto = page): void => {
    for (const run of runs) {
      const baseline = baselineOf(run, context.measureText(run.text), passage);
      context.setTransform(onto.multiply(baseline));
      draw(run, baseline);
    }
  };
  const fill = ({ text }: Run): void => context.fillText(text, 0, 0);
  const stroke = ({ text }: Run): void => void (hasStroke && context.strokeText(text, 0, 0));
  const paintRules = (isOverLetters: boolean): void => {
    const metrics = context.measureText('x');
    const ascent = metrics.fontBoundingBoxAscent ?? parseFloat(style.fontSize);
    for (const { line, color, thickness, offset } of rules) {
      if ((line === 'line-through') !== isOverLetters) continue;
      const top = { underline: offset, overline: -ascent - thickness }[line] ?? -ascent / 3 - thickness / 2;
      context.fillStyle = color;
      for (const rect of lines) {
        context.setTransform(page.multiply(baselineOf(rect, metrics, passage)));
        context.fillRect(0, top, style.writingMode === 'horizontal-tb' ? rect.width : rect.height, thickness);
      }
    }
  };

  if (backing) {
    const canvas = backings.get(backing)!;
    const pattern = context.createPattern(canvas, 'no-repeat')!;
    eachRun((run, baseline) => {
      pattern.setTransform(baseline.inverse().multiply(backingPlace(backing, canvas, run)));
      context.fillStyle = context.strokeStyle = pattern;
      fill(run);
      stroke(run);
    });
    takePen(context, passage);
  }
  for (const { color, x, y, blur } of shadowsOf(passage)) {
    context.save();
    // A canvas's transform doesn't apply to its shadows.
    Object.assign(context, {
      fillStyle: 'black',
      shadowColor: color,
      shadowOffsetX: FAR + x * page.a,
      shadowOffsetY: y * page.d,
      shadowBlur: blur * page.a,
    });
    eachRun(fill, new DOMMatrix().translate(-FAR).multiply(page));
    context.restore();
  }
  paintRules(false);
  context.fillStyle = style.webkitTextFillColor;
  for (const draw of style.paintOrder.startsWith('stroke') ? [stroke, fill] : [fill, stroke]) eachRun(draw);
  paintRules(true);
  context.setTransform(page);
}

export function paintText(context: CanvasRenderingContext2D, layout: TextLayout, backings: Backings): void {
  for (const { x, y, width, height, color, radius } of layout.highlights) {
    context.fillStyle = color;
    context.beginPath();
    context.roundRect(x, y, width, height, radius);
    context.fill();
  }
  for (const passage of layout.passages) paintPassage(context, passage, backings);
}
