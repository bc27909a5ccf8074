// A text that the browser has laid out: the element's own children, or a hidden copy of `text`.
import { createContext } from '../../util/canvas.js';
import { Failure } from '../../util/failure.js';
import type { Rect, Size } from '../../util/geometry.js';
import { nextTask } from '../../util/slices.js';
import type { Paint } from '../detail.js';
import type { StyledText } from '../input.js';
import { formPicture } from '../picture.js';
import type { Source } from '../source.js';
import { readText, type TextLayout } from './layout.js';
import { isTooLong } from './nodes.js';
import { inkOf, loadBackings, paintText } from './paint.js';

const POSTER_PIXELS = 4_000_000;
const POSTER_SIDE = 8192;
const NO_TEXT: TextLayout = { passages: [], highlights: [], bounds: { x: 0, y: 0, width: 1, height: 1 } };

function watchFonts({ passages }: TextLayout, { text, onFontLoad }: StyledText, signal: AbortSignal): void {
  const { fonts } = document;
  fonts.addEventListener('loadingdone', onFontLoad, { signal });
  // WebKit has no such event. Elsewhere it comes before `ready`, and ends this source.
  const awaited = [...new Set(passages.map(({ font }) => font))].filter((font) => !fonts.check(font, text));
  if (!awaited.length) return;
  Promise.all(awaited.map((font) => fonts.load(font, text)))
    .then(() => fonts.ready)
    .then(
      () => signal.aborted || onFontLoad(),
      () => {},
    );
}

/** Letters stay sharp if a whole number of pixels lies between the picture's corner and their baseline. */
function outset({ x, y, width, height }: Rect): Rect {
  const [left, top] = [x, y].map((edge) => Math.floor(edge + 0.01));
  const [right, bottom] = [x + width, y + height].map((edge) => Math.ceil(edge - 0.01));
  return { x: left, y: top, width: Math.max(right - left, 1), height: Math.max(bottom - top, 1) };
}

export async function textSource(origin: StyledText, signal: AbortSignal): Promise<Source> {
  if (isTooLong(origin.text))
    throw new Failure('limit', 'The text is over the limit of 2,000 characters. Shorten it.');
  // A resize may have asked for this, and its observer must be done before the element's size changes again.
  await nextTask();
  signal.throwIfAborted();
  const layout = readText(origin.root, origin.isFramed) ?? NO_TEXT;
  watchFonts(layout, origin, signal);
  const backings = await loadBackings(layout, signal);
  const ink = outset(inkOf(layout));
  const size = { width: ink.width, height: ink.height };
  const paint: Paint = (context, width, height) => {
    context.scale(width / size.width, height / size.height);
    context.translate(-ink.x, -ink.y);
    paintText(context, layout, backings);
  };

  let shown: Size = { width: size.width * devicePixelRatio, height: size.height * devicePixelRatio };
  let poster: HTMLCanvasElement | undefined;
  const smallest = Math.min(...layout.passages.map(({ style }) => parseFloat(style.fontSize) || Infinity));
  return {
    ...size,
    ems: size.width / smallest,
    ink,
    unwrappedWidth: origin.unwrappedWidth,
    // At the display's own resolution, as browsers scale a canvas coarsely.
    poster() {
      const scale = Math.min(
        Math.max(shown.width / size.width, shown.height / size.height),
        Math.sqrt(POSTER_PIXELS / size.width / size.height),
        POSTER_SIDE / Math.max(size.width, size.height),
      );
      const [width, height] = [size.width, size.height].map((side) => Math.round(side * scale) || 1);
      if (poster?.width === width) return poster;
      const context = createContext(width, height);
      paint(context, width, height);
      return (poster = context.canvas);
    },
    form(options, signal) {
      ({ shown } = options);
      return formPicture(size, paint, options, signal);
    },
  };
}
