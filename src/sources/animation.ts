// Animated GIF, WebP and APNG. Their frames are painted on a canvas, which is then a live source.
/* eslint compat/compat: off -- `animated` asks whether there is an ImageDecoder. */
import { createContext } from '../util/canvas.js';
import { excess, Failure } from '../util/failure.js';
import { fetchAnimation } from './animation-file.js';
import { canvasSource } from './live.js';
import { credentialsFor } from './response.js';
import { quoted, failedSource, type Source } from './source.js';

const MAX_ANIMATION_FRAMES = 2000;
const MAX_FRAME_PIXELS = 8_388_608;
/** A decoder may keep every frame that it has given. */
const MAX_ANIMATION_PIXELS = 250_000_000;
/** Browsers take a delay this short for a mistake, and show the frame for the usual time. */
const MISTAKEN_DELAY_MS = 10;
const USUAL_DELAY_MS = 100;

interface Animation {
  file: ImageDecoderInit;
  frameCount: number;
  laps: number;
}

/**
 * The picture in motion, if it has several frames and the browser can give them; otherwise `still` itself.
 * `name` is the URL that messages give.
 */
export async function animated(
  still: Source,
  url: string,
  crossOrigin: string,
  signal: AbortSignal,
  name = url,
): Promise<Source> {
  if (still.failure || !globalThis.ImageDecoder) return still;
  try {
    const file = await fetchAnimation(url, credentialsFor(crossOrigin), signal);
    const animation = file && (await inspect(file));
    if (!animation || animation.frameCount < 2) return still;
    const failure = limitFailure(quoted(name), animation.frameCount, still.width * still.height);
    if (failure) return { ...failedSource(failure, still.poster, still), live: 'animation' };
    return await playing(animation, still, signal);
  } catch {
    // The page may not fetch it, or the decoder is stricter than an <img>. Its first frame will do.
    return still;
  }
}

async function inspect(file: ImageDecoderInit): Promise<Animation> {
  const decoder = new ImageDecoder(file);
  try {
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const { frameCount, repetitionCount } = decoder.tracks.selectedTrack!;
    return { file, frameCount, laps: repetitionCount + 1 };
  } finally {
    decoder.close();
  }
}

function limitFailure(name: string, frames: number, pixels: number): Failure | undefined {
  const over =
    excess(frames, MAX_ANIMATION_FRAMES, 'frames') ??
    excess(pixels, MAX_FRAME_PIXELS, 'pixels a frame') ??
    excess(frames * pixels, MAX_ANIMATION_PIXELS, 'pixels in all its frames');
  return over ? new Failure('limit', `${name} has ${over}. Use a video.`) : undefined;
}

async function* framesOf({ file, frameCount }: Animation): AsyncGenerator<VideoFrame, undefined> {
  for (;;) {
    // A new one for each lap: asked for a frame again, Firefox gives the one that we have closed.
    const decoder = new ImageDecoder(file);
    try {
      for (let frameIndex = 0; frameIndex < frameCount; frameIndex++)
        yield (await decoder.decode({ frameIndex })).image;
    } catch {
      // A damaged frame ends the animation on the one before.
      return;
    } finally {
      decoder.close();
    }
  }
}

async function playing(animation: Animation, still: Source, signal: AbortSignal): Promise<Source> {
  signal.throwIfAborted();
  const frames = framesOf(animation);
  const context = createContext(still.width, still.height);
  context.globalCompositeOperation = 'copy';
  /** A frame that was asked for just before a pause waits here. */
  let upcoming: Promise<IteratorResult<VideoFrame, undefined>> | undefined = frames.next();
  let framesLeft = animation.frameCount * animation.laps;
  let dueMs = 0;
  let timer = 0;
  let listener: (() => void) | undefined;
  signal.addEventListener('abort', () => {
    clearTimeout(timer);
    timer = framesLeft = 0;
    upcoming?.then(({ value }) => value?.close());
    frames.return(undefined);
  });

  /** Returns how long the frame is to show. */
  const paint = (frame: VideoFrame): number => {
    const delay = (frame.duration ?? 0) / 1000;
    context.drawImage(frame, 0, 0, still.width, still.height);
    frame.close();
    upcoming = undefined;
    framesLeft--;
    return delay > MISTAKEN_DELAY_MS ? delay : USUAL_DELAY_MS;
  };
  const { value: first } = await upcoming;
  if (!first || signal.aborted) return still;
  let remainingMs = paint(first);
  const live = canvasSource(context.canvas);

  const scheduleNextImage = (): void => {
    if (!listener || !framesLeft) return;
    const own = (timer = window.setTimeout(async () => {
      const { value: frame } = await (upcoming ??= frames.next());
      if (!frame || timer !== own) return;
      // Counted from when the frame was due, so that the time to decode it doesn't add up.
      dueMs = Math.max(dueMs + paint(frame), performance.now());
      live.refresh!();
      scheduleNextImage();
      listener!();
    }, dueMs - performance.now()));
  };
  const watch: Source['watch'] = (next) => {
    if (!next === !listener) return false;
    listener = next;
    clearTimeout(timer);
    timer = 0;
    if (next) dueMs = performance.now() + remainingMs;
    else remainingMs = dueMs - performance.now();
    scheduleNextImage();
    return false;
  };
  return { ...live, live: 'animation', poster: still.poster, watch };
}
