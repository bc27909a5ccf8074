import { createContext } from '../util/canvas.js';
import { Failure } from '../util/failure.js';
import type { StyledText } from './origin.js';
import type { Paint } from './detail.js';
import { formPicture } from './picture.js';
import type { Source } from './source.js';

const MAX_CHARACTERS = 2000;
const POSTER_PIXELS = 2_000_000;

function watchFonts(font: string, { text, onFontLoad }: StyledText, signal: AbortSignal): void {
  const { fonts } = document;
  fonts.addEventListener('loadingdone', onFontLoad, { signal });
  // This fetches a font that nothing else on the page uses yet, and hears of it in WebKit, which has no event.
  // Elsewhere the event comes before `ready`, and ends this source.
  if (!fonts.check(font, text)) {
    fonts
      .load(font, text)
      .then(() => fonts.ready)
      .then(
        () => signal.aborted || onFontLoad(),
        () => {},
      );
  }
}

export function textSource(origin: StyledText, signal: AbortSignal): Source {
  const { text, style } = origin;
  if (text.length > MAX_CHARACTERS && [...text.slice(0, 2 * MAX_CHARACTERS + 2)].length > MAX_CHARACTERS) {
    throw new Failure('limit', 'The text is over the limit of 2,000 characters. Shorten it.');
  }
  const em = parseFloat(style.fontSize) || 16;
  const isRightToLeft = style.direction === 'rtl';
  const pen = {
    font: `${style.fontStyle} ${style.fontWeight} ${em}px ${style.fontFamily}`,
    fillStyle: style.color,
    letterSpacing: `${parseFloat(style.letterSpacing) || 0}px`,
    direction: style.direction,
    textAlign: 'left',
  };
  const ruler = Object.assign(createContext(1, 1), pen);
  const lines = text.split(/\r\n?|\n/).map((line) => ({ line, metrics: ruler.measureText(line) }));
  const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = lines[0].metrics;
  const lineHeight = parseFloat(style.lineHeight) || ascent + descent;
  const widest = Math.max(...lines.map(({ metrics }) => metrics.width));
  const alignment =
    { left: 0, center: 0.5, right: 1, end: +!isRightToLeft }[style.textAlign] ?? +isRightToLeft;

  // Swashes and accents may reach beyond the lines' boxes.
  let [left, top, right, bottom] = [0, 0, Math.max(widest, 1), Math.max(lineHeight * lines.length, 1)];
  const placed = lines.map(({ line, metrics }, index) => {
    const x = (widest - metrics.width) * alignment;
    const y = (index + 0.5) * lineHeight + (ascent - descent) / 2;
    left = Math.min(left, x - metrics.actualBoundingBoxLeft);
    right = Math.max(right, x + metrics.actualBoundingBoxRight);
    top = Math.min(top, y - metrics.actualBoundingBoxAscent);
    bottom = Math.max(bottom, y + metrics.actualBoundingBoxDescent);
    return { line, x, y };
  });
  const size = { width: Math.ceil(right - left), height: Math.ceil(bottom - top) };
  const paint: Paint = (context, width, height) => {
    Object.assign(context, pen).scale(width / size.width, height / size.height);
    for (const { line, x, y } of placed) context.fillText(line, x - left, y - top);
  };

  watchFonts(ruler.font, origin, signal);
  let poster: HTMLCanvasElement | undefined;
  return {
    ...size,
    ems: size.width / em,
    get poster() {
      if (poster) return poster;
      const scale = Math.min(
        Math.sqrt(POSTER_PIXELS / size.width / size.height),
        8192 / Math.max(size.width, size.height),
      );
      const context = createContext(Math.ceil(size.width * scale), Math.ceil(size.height * scale));
      paint(context, context.canvas.width, context.canvas.height);
      return (poster = context.canvas);
    },
    form: (recipe, signal) => formPicture(size, paint, recipe, signal),
  };
}
