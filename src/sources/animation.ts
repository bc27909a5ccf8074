// Animated GIF, WebP and APNG. Their frames are painted on a canvas, which is then a live source.
/* eslint compat/compat: off -- `animatedSource` asks whether there is an ImageDecoder. */
import { createContext } from '../util/canvas.js';
import { Failure } from '../util/failure.js';
import { excess } from '../util/limits.js';
import { animationTypeOf, type ImageFile } from './image-file.js';
import { canvasSource } from './live.js';
import { failedSource, type Source } from './source.js';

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
  loopCount: number;
}

/** What an `ImageDecoder` needs for a file that may be animated. For any other file, it gives nothing. */
export async function decoderInitFor(file: ImageFile): Promise<ImageDecoderInit | undefined> {
  const type = animationTypeOf(file);
  return type ? { type, data: await file.blob.arrayBuffer() } : undefined;
}

/** Gives nothing unless the file has several frames and the browser can decode them. */
export async function animatedSource(
  still: Source,
  file: ImageFile,
  name: string,
  signal: AbortSignal,
): Promise<Source | undefined> {
  if (!globalThis.ImageDecoder) return;
  try {
    const init = await decoderInitFor(file);
    const animation = init && (await inspect(init));
    if (!animation || animation.frameCount < 2) return;
    const failure = limitFailure(name, animation.frameCount, still.width * still.height);
    if (failure) return { ...failedSource(failure, still.poster, still), live: 'animation' };
    return await playing(animation, still, signal);
  } catch {
    // The decoder is stricter than an <img>. The picture then stays on its first frame.
    return;
  }
}

async function inspect(file: ImageDecoderInit): Promise<Animation> {
  const decoder = new ImageDecoder(file);
  try {
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const { frameCount, repetitionCount } = decoder.tracks.selectedTrack!;
    return { file, frameCount, loopCount: repetitionCount + 1 };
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
    // Each loop has a new decoder, because Firefox, when asked for a frame again, gives the one that we have closed.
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
  let framesLeft = animation.frameCount * animation.loopCount;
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
    const ownTimer = (timer = window.setTimeout(async () => {
      const { value: frame } = await (upcoming ??= frames.next());
      if (!frame || timer !== ownTimer) return;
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
