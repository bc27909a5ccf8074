// A text that the browser has laid out: the element's own children, or a hidden copy of `text`.
import { createContext } from '../../util/canvas.js';
import { Failure } from '../../util/failure.js';
import type { Rect, Size } from '../../util/geometry.js';
import { nextTask } from '../../util/slices.js';
import type { Paint } from '../detail.js';
import type { StyledText } from '../input.js';
import { formPicture } from '../picture.js';
import type { Source } from '../source.js';
import { readText, shownPicturesOf, type TextLayout } from './layout.js';
import { inkOf, lastBaselineOf } from './measure.js';
import { isTooLong } from './letters.js';
import { createPainter } from './paint.js';
import { whenImagesComplete } from './pictures.js';

const POSTER_PIXELS = 4_000_000;
const POSTER_SIDE = 8192;
const NO_TEXT: TextLayout = {
  spans: [],
  pictures: [],
  highlights: [],
  bounds: { x: 0, y: 0, width: 1, height: 1 },
  indent: 0,
};

function watchFonts({ spans }: TextLayout, { text, onOutdated }: StyledText, signal: AbortSignal): void {
  const { fonts } = document;
  fonts.addEventListener('loadingdone', onOutdated, { signal });
  // WebKit never fires `loadingdone`, so this also waits for the fonts themselves. In other browsers the event comes
  // first and aborts the signal, so the text is painted again only once.
  const awaited = [...new Set(spans.map(({ font }) => font))].filter((font) => !fonts.check(font, text));
  if (!awaited.length) return;
  Promise.all(awaited.map((font) => fonts.load(font, text)))
    .then(() => fonts.ready)
    .then(
      () => signal.aborted || onOutdated(),
      () => {},
    );
}

/** Asks for a new painting when a picture among the words has a new file, or a video its first frame. */
function watchPictures({ root, onOutdated }: StyledText, signal: AbortSignal): void {
  // These events don't bubble, so the root hears them only as they are captured. Its own `load` is not one of them.
  for (const type of ['load', 'loadeddata'])
    root.addEventListener(type, ({ target }) => target === root || onOutdated(), { capture: true, signal });
}

/**
 * Letters stay sharp only if a whole number of pixels lies between the picture's corner and their baseline. Along
 * the line, browsers place them at fractions of a pixel, so the picture's left edge lies on a whole pixel of the page.
 */
function roundOutward({ x, y, width, height }: Rect, indent: number): Rect {
  const [left, top] = [x + indent, y].map((edge) => Math.floor(edge + 0.01));
  const [right, bottom] = [x + indent + width, y + height].map((edge) => Math.ceil(edge - 0.01));
  return { x: left - indent, y: top, width: Math.max(right - left, 1), height: Math.max(bottom - top, 1) };
}

export async function textSource(origin: StyledText, signal: AbortSignal): Promise<Source> {
  if (isTooLong(origin.text))
    throw new Failure('limit', 'The text is over the limit of 2,000 characters. Shorten it.');
  // This may run in a ResizeObserver's callback, where a change of the element's size would raise a loop error.
  await nextTask();
  await whenImagesComplete(shownPicturesOf(origin.root), signal);
  signal.throwIfAborted();
  const layout = readText(origin) ?? NO_TEXT;
  watchFonts(layout, origin, signal);
  watchPictures(origin, signal);
  const paintText = await createPainter(layout, signal);
  const ink =
    origin.fillsRoot && layout.bounds.height ? layout.bounds : roundOutward(inkOf(layout), layout.indent);
  const baseline = lastBaselineOf(layout);
  const size = { width: ink.width, height: ink.height };
  const paint: Paint = (context, width, height) => {
    context.scale(width / size.width, height / size.height);
    context.translate(-ink.x, -ink.y);
    paintText(context);
  };

  let shown: Size = { width: size.width * devicePixelRatio, height: size.height * devicePixelRatio };
  let poster: HTMLCanvasElement | undefined;
  const smallestFontSize = Math.min(
    ...layout.spans.map(({ style }) => parseFloat(style.fontSize) || Infinity),
  );
  return {
    ...size,
    ems: size.width / smallestFontSize,
    ink,
    descent: baseline === undefined ? undefined : ink.y + ink.height - baseline,
    unwrappedWidth: origin.unwrappedWidth,
    // The poster is painted at the size that it is shown at, because browsers blur a canvas when they scale it.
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
