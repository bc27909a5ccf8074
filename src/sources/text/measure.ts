// Where the letters of a laid-out text are drawn: their baselines, and how far they reach.
import { createContext } from '../../util/canvas.js';
import type { Rect } from '../../util/geometry.js';
import { type Span, type TextLayout, union } from './layout.js';
import type { Run } from './words.js';

const SHADOW = /(\w+\([^)]*\)) (\S+)px (\S+)px (\S+)px/g;

/** In the order of painting, which is the reverse of that in CSS. */
export function shadowsOf({ style }: Span): { color: string; x: number; y: number; blur: number }[] {
  return [...style.textShadow.matchAll(SHADOW)]
    .map(([, color, x, y, blur]) => ({ color, x: +x, y: +y, blur: +blur }))
    .reverse();
}

export function applyTextStyle(context: CanvasRenderingContext2D, { font, style, opacity }: Span): void {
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

/** The transform under which text that is drawn at 0, 0 lands on the baseline of this word or line. */
export function baselineTransform(
  rect: Rect & Partial<Run>,
  metrics: TextMetrics,
  { style }: Span,
): DOMMatrix {
  const em = parseFloat(style.fontSize);
  // Firefox 115 has no metrics of the font's box, so typical ones stand in.
  const { fontBoundingBoxAscent: ascent = 0.9 * em, fontBoundingBoxDescent: descent = 0.2 * em } = metrics;
  const middle = new DOMMatrix().translate(rect.x + rect.width / 2, rect.y + rect.height / 2);
  const drop = (ascent - descent) / 2;
  if (rect.isUpright) return middle.translate(-metrics.width / 2, drop);
  if (style.writingMode === 'horizontal-tb') return middle.translate(-rect.width / 2, drop);
  return middle.rotate(style.writingMode === 'sideways-lr' ? -90 : 90).translate(-rect.height / 2, drop);
}

/** The y of the last line's baseline. Vertical text has none. */
export function lastBaselineOf({ spans }: TextLayout): number | undefined {
  const span = spans.filter(({ lines }) => lines.length).pop();
  if (span?.style.writingMode !== 'horizontal-tb') return;
  const context = createContext(1, 1);
  applyTextStyle(context, span);
  return baselineTransform(span.lines.at(-1)!, context.measureText('x'), span).f;
}

/** The bounds of all that is painted: the lines, their pictures, and swashes, outlines and shadows beyond them. */
export function inkOf({ spans, pictures, highlights, bounds }: TextLayout): Rect {
  const context = createContext(1, 1);
  const corners = spans.flatMap((span) => {
    applyTextStyle(context, span);
    const shadows = shadowsOf(span).map(({ x, y, blur }) => Math.max(Math.abs(x), Math.abs(y)) + blur);
    const reach = parseFloat(span.style.webkitTextStrokeWidth) + Math.max(0, ...shadows);
    const underlines = span.decorations.map(({ offset, thickness }) => offset + thickness);
    return span.runs.flatMap((run) => {
      const metrics = context.measureText(run.text);
      const baseline = baselineTransform(run, metrics, span);
      return [
        { x: -metrics.actualBoundingBoxLeft - reach, y: -metrics.actualBoundingBoxAscent - reach },
        {
          x: metrics.actualBoundingBoxRight + reach,
          y: Math.max(metrics.actualBoundingBoxDescent, ...underlines) + reach,
        },
      ].map((corner) => {
        const { x, y } = baseline.transformPoint(corner);
        return { x, y, width: 0, height: 0 };
      });
    });
  });
  return union([bounds, ...pictures, ...highlights, ...corners]);
}
