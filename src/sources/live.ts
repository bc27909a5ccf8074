// Sources that change, such as a video or a canvas. Their frames go from canvas to canvas to texture, and never leave the GPU.
import { contained, type Size } from '../util/geometry.js';
import { createContext } from '../util/canvas.js';
import { Failure } from '../util/failure.js';
import type { Detail, Formation, LiveColors } from '../core/formation.js';
import { type Paint, paintPart, paintDetail } from './detail.js';
import { withoutCrop, keyOf } from './key.js';
import { alphaAt, pictureSource } from './picture.js';
import { snapshot } from './snapshot.js';
import { nextEvent, type FormOptions, type Source } from './source.js';

/** The wait for a first frame has this limit, as a video that has drawn it already, or is in a hidden tab, reports none. */
const FRAME_WAIT_MS = 250;
/** A shorter video is not played. In a loop it would do nothing but seek, and never have a frame to draw. */
const STILL_SECONDS = 0.15;

function form(
  image: CanvasImageSource,
  size: Size,
  options: FormOptions,
  frames: { count: number },
  hasFrame: () => boolean,
): Formation {
  const { columns, rows, aspect } = options;
  const part = contained(size, options.crop);
  const ratio = Math.min(part.width / columns, part.height / rows);
  // Halving averages exactly in every browser, which scaling down at one go does not.
  const halvings = Math.max(Math.floor(Math.log2(ratio)), 0);
  const chain = Array.from({ length: halvings + 1 }, (_, at) =>
    createContext(columns << (halvings - at), rows << (halvings - at)),
  );
  chain[0].imageSmoothingEnabled = ratio > 1;
  const paint: Paint = (on, width, height) => on.drawImage(image, 0, 0, width, height);

  const read = (asked = options): HTMLCanvasElement => {
    // While a video seeks, its last frame stays.
    for (const [at, context] of hasFrame() ? chain.entries() : []) {
      const { width, height } = context.canvas;
      context.clearRect(0, 0, width, height);
      if (at) context.drawImage(chain[at - 1].canvas, 0, 0, width, height);
      else paintPart(context, paint, asked, { x: 0, y: 0, width, height });
    }
    return chain[halvings].canvas;
  };
  const readCells = (): Uint8ClampedArray => {
    const context = createContext(columns, rows, true);
    context.drawImage(read(withoutCrop(options)), 0, 0);
    return context.getImageData(0, 0, columns, rows).data;
  };
  const live: LiveColors = {
    get version() {
      return frames.count;
    },
    read,
  };
  const key = keyOf(options, readCells)?.map((byte) => byte / 255);
  const formation = { columns, rows, aspect, blocks: columns * rows, live, key };
  if (options.look !== 'photo') return formation;
  const context = createContext(1, 1);
  const detail: Detail = {
    isOpaque: false,
    width: part.width,
    get version() {
      return frames.count;
    },
    read: (layout) =>
      hasFrame() || context.canvas.width !== layout.width || context.canvas.height !== layout.height
        ? paintDetail(context, hasFrame() ? paint : () => {}, options, layout)
        : context.canvas,
  };
  return { ...formation, detail };
}

/** Makes a still source live, for an image that changes without telling. It is read again after each `refresh`. */
export function polledSource(
  still: Source,
  image: CanvasImageSource,
  hasFrame = (): boolean => true,
): Source {
  const frames = { count: 0 };
  return {
    ...still,
    form: async (options) => form(image, still, options, frames, hasFrame),
    refresh: () => frames.count++,
    watch: () => true,
  };
}

export function canvasSource(canvas: HTMLCanvasElement): Source {
  const size = { width: canvas.width, height: canvas.height };
  const hasFrame = (): boolean => canvas.width * canvas.height > 0;
  if (!hasFrame()) throw new Failure('load', 'The canvas has no pixels. Give it a width and a height.');
  const source = pictureSource(canvas, size, 'What the canvas shows', () => snapshot(canvas, size));
  return { ...(source.failure ? source : polledSource(source, canvas, hasFrame)), live: 'page' };
}

/** Gives nothing if the browser can't load or play it. */
export async function loadVideo(
  url: string,
  crossOrigin: string | null,
  signal: AbortSignal,
): Promise<HTMLVideoElement | undefined> {
  signal.throwIfAborted();
  const video = document.createElement('video');
  Object.assign(video, {
    crossOrigin,
    muted: true,
    loop: true,
    playsInline: true,
    preload: 'auto',
    src: url,
  });
  // Unless it is told to, iOS doesn't load a video that is outside the page.
  video.load();
  signal.addEventListener('abort', () => {
    video.removeAttribute('src');
    video.load();
  });
  return (await firstFrame(video, signal)) ? video : undefined;
}

async function firstFrame(video: HTMLVideoElement, signal: AbortSignal): Promise<boolean> {
  if (video.readyState < video.HAVE_CURRENT_DATA && !video.error) {
    video.preload = 'auto';
    // When every <source> fails, only the last one hears of it.
    const last = [...video.querySelectorAll('source')].slice(-1);
    await Promise.race([video, ...last].map((target) => nextEvent(target, ['loadeddata', 'error'], signal)));
  }
  return video.readyState >= video.HAVE_CURRENT_DATA;
}

function playerOf(video: HTMLVideoElement, signal: AbortSignal): Source['play'] {
  let shouldPlay = false;
  // Where the browser forbids autoplay, the first frame stays.
  const apply = (): unknown =>
    shouldPlay && !signal.aborted && !(video.duration < STILL_SECONDS)
      ? video.play().catch(() => {})
      : video.pause();
  // The browser pauses a video that is taken out of the document, as a poster may be when blocks take over.
  video.addEventListener('pause', () => video.isConnected || apply(), { signal });
  return (isPlaying) => {
    if (isPlaying === shouldPlay) return;
    shouldPlay = isPlaying;
    apply();
  };
}

/** We play and pause only a video that we loaded ourselves. */
export async function videoSource(
  video: HTMLVideoElement,
  name: string,
  isOurs: boolean,
  signal: AbortSignal,
): Promise<Source> {
  if (!(await firstFrame(video, signal))) {
    throw new Failure('load', `${name} could not be loaded or played. Check its URL and its format.`);
  }
  const size = { width: video.videoWidth, height: video.videoHeight };
  if (!size.width)
    throw new Failure('unsupported', `${name} has no picture that this browser can show. Use H.264 or VP9.`);
  // Chromium sometimes reports the first frame before it can be drawn, which would leave a paused element blank.
  if (alphaAt(video, 0, 0) === 0) {
    await new Promise((resolve) => {
      video.requestVideoFrameCallback?.(resolve);
      setTimeout(resolve, FRAME_WAIT_MS);
    });
  }
  const source = pictureSource(video, size, name, () => (isOurs ? video : snapshot(video, size)));
  const frames = { count: 0 };
  let listener: (() => void) | undefined;
  let request = 0;
  // Firefox before 132 has no `requestVideoFrameCallback`, so there a video is read at every frame.
  const reportsFrames = !!video.requestVideoFrameCallback;
  const onFrame = (): void => {
    frames.count++;
    if (reportsFrames) video.cancelVideoFrameCallback(request);
    if (reportsFrames && listener) request = video.requestVideoFrameCallback(onFrame);
    listener?.();
  };
  const watch: Source['watch'] = (next) => {
    if (!next === !listener || (next && signal.aborted)) return !reportsFrames;
    listener = next;
    onFrame();
    return !reportsFrames;
  };
  source.live = isOurs ? 'own-video' : 'page';
  if (isOurs) source.play = playerOf(video, signal);
  video.addEventListener('seeked', onFrame, { signal });
  signal.addEventListener('abort', () => watch());
  if (source.failure) return Object.assign(source, { watch });
  const hasFrame = (): boolean => video.readyState >= video.HAVE_CURRENT_DATA;
  return Object.assign(source, {
    form: async (options: FormOptions) => form(video, size, options, frames, hasFrame),
    refresh: () => frames.count++,
    watch,
  });
}
