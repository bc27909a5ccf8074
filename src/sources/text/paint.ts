// Paints a text on a canvas, with each part where the page has it.
import { type BackgroundCanvases, backgroundTransform, drawBackgrounds } from './backgrounds.js';
import type { Span, TextLayout } from './layout.js';
import { applyTextStyle, baselineTransform, shadowsOf } from './measure.js';
import { loadPixels, paintPicture } from './pictures.js';
import type { Run } from './words.js';

/** To paint a shadow alone, its letters are drawn this far outside the canvas. */
const OFF_CANVAS_PIXELS = 20_000;

function paintSpan(context: CanvasRenderingContext2D, span: Span, backgrounds: BackgroundCanvases): void {
  const { style, background, runs, lines, decorations } = span;
  const base = context.getTransform();
  const hasStroke = parseFloat(style.webkitTextStrokeWidth) > 0;
  applyTextStyle(context, span);
  const eachRun = (draw: (run: Run, baseline: DOMMatrix) => void, onto = base): void => {
    for (const run of runs) {
      const baseline = baselineTransform(run, context.measureText(run.text), span);
      context.setTransform(onto.multiply(baseline));
      draw(run, baseline);
    }
  };
  const fill = ({ text }: Run): void => context.fillText(text, 0, 0);
  const stroke = ({ text }: Run): void => void (hasStroke && context.strokeText(text, 0, 0));
  const paintDecorations = (isOverLetters: boolean): void => {
    const metrics = context.measureText('x');
    const ascent = metrics.fontBoundingBoxAscent ?? parseFloat(style.fontSize);
    for (const { line, color, thickness, offset } of decorations) {
      if ((line === 'line-through') !== isOverLetters) continue;
      const top = { underline: offset, overline: -ascent - thickness }[line] ?? -ascent / 3 - thickness / 2;
      context.fillStyle = color;
      for (const rect of lines) {
        context.setTransform(base.multiply(baselineTransform(rect, metrics, span)));
        context.fillRect(0, top, style.writingMode === 'horizontal-tb' ? rect.width : rect.height, thickness);
      }
    }
  };

  if (background) {
    const canvas = backgrounds.get(background)!;
    const pattern = context.createPattern(canvas, 'no-repeat')!;
    eachRun((run, baseline) => {
      pattern.setTransform(baseline.inverse().multiply(backgroundTransform(background, canvas, run)));
      context.fillStyle = context.strokeStyle = pattern;
      fill(run);
      stroke(run);
    });
    applyTextStyle(context, span);
  }
  for (const { color, x, y, blur } of shadowsOf(span)) {
    context.save();
    // A canvas's transform doesn't apply to its shadows, so they are scaled here.
    Object.assign(context, {
      fillStyle: 'black',
      shadowColor: color,
      shadowOffsetX: OFF_CANVAS_PIXELS + x * base.a,
      shadowOffsetY: y * base.d,
      shadowBlur: blur * base.a,
    });
    eachRun(fill, new DOMMatrix().translate(-OFF_CANVAS_PIXELS).multiply(base));
    context.restore();
  }
  paintDecorations(false);
  context.fillStyle = style.webkitTextFillColor;
  for (const draw of style.paintOrder.startsWith('stroke') ? [stroke, fill] : [fill, stroke]) eachRun(draw);
  paintDecorations(true);
  context.setTransform(base);
}

/** Loads the backgrounds and pictures of a text, and gives a function that paints it. */
export async function createPainter(
  layout: TextLayout,
  signal: AbortSignal,
): Promise<(context: CanvasRenderingContext2D) => void> {
  const { spans, pictures, highlights } = layout;
  const [backgrounds, pixels] = await Promise.all([
    drawBackgrounds(
      spans.flatMap(({ background }) => background ?? []),
      signal,
    ),
    Promise.all(pictures.map(({ element }) => loadPixels(element, signal))),
  ]);
  return (context) => {
    for (const { x, y, width, height, color, radius } of highlights) {
      context.fillStyle = color;
      context.beginPath();
      context.roundRect(x, y, width, height, radius);
      context.fill();
    }
    for (const [at, picture] of pictures.entries())
      if (pixels[at]) paintPicture(context, picture, pixels[at]);
    for (const span of spans) paintSpan(context, span, backgrounds);
  };
}
