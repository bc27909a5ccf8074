// Videos and animated pictures, as sources that show the moment that they are asked for.
import { decoderInitFor } from '../../../src/sources/animation.js';
import { fetchFile } from '../../../src/sources/image-file.js';
import { loadVideo, seekVideo } from '../../../src/sources/video/load.js';
import { createContext } from '../../../src/util/canvas.js';
import { wrap } from '../../../src/util/math.js';
import { guessKind, isMarkedSlide, nameOf, type SceneSource } from '../../scene/scene.js';

export interface Footage {
  media: HTMLVideoElement | HTMLCanvasElement;
  /** `Infinity` for a recording that doesn't know its own length. */
  seconds: number;
  /** A time outside it wraps round. */
  seek(seconds: number): Promise<void>;
}

/** Browsers take a shorter delay for a mistake, and show the frame for the usual time. */
const [SHORTEST_DELAY_SECONDS, USUAL_DELAY_SECONDS] = [0.011, 0.1];

async function videoFootage(source: SceneSource, signal: AbortSignal): Promise<Footage> {
  // Browsers can't seek in a video whose server ignores byte ranges, so we fetch all of it.
  const url = URL.createObjectURL(source.file ?? (await (await fetch(source.url, { signal })).blob()));
  signal.addEventListener('abort', () => URL.revokeObjectURL(url));
  const media = await loadVideo(url, null, signal);
  if (!media) throw new Error(`"${nameOf(source)}" could not be loaded again.`);
  const seconds = media.duration;
  return {
    media,
    seconds,
    seek: (time) => seekVideo(media, seconds < Infinity ? wrap(time, seconds) : Math.max(time, 0), signal),
  };
}

async function animationFootage({ url }: SceneSource, signal: AbortSignal): Promise<Footage | undefined> {
  const file = 'ImageDecoder' in window && (await fetchFile(url, { cache: 'force-cache', signal }));
  const init = file && (await decoderInitFor(file));
  if (!init) return;
  const decoder = new ImageDecoder(init);
  const frames: VideoFrame[] = [];
  signal.addEventListener('abort', () => [decoder, ...frames].forEach((held) => held.close()));
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const { frameCount } = decoder.tracks.selectedTrack!;
  if (frameCount < 2) return;
  const starts: number[] = [];
  let seconds = 0;
  for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    const delay = (image.duration ?? 0) / 1e6;
    frames.push(image);
    starts.push(seconds);
    seconds += delay < SHORTEST_DELAY_SECONDS ? USUAL_DELAY_SECONDS : delay;
  }
  const context = createContext(frames[0].displayWidth, frames[0].displayHeight);
  context.globalCompositeOperation = 'copy';
  return {
    media: context.canvas,
    seconds,
    async seek(time) {
      const frameIndex = starts.findLastIndex((start) => start <= wrap(time + 1e-6, seconds));
      context.drawImage(frames[frameIndex], 0, 0);
    },
  };
}

/** Gives nothing for a still source. The signal frees what it holds. */
export async function footageOf(source: SceneSource, signal: AbortSignal): Promise<Footage | undefined> {
  if (guessKind(source) === 'video') return videoFootage(source, signal);
  // As in the element, a picture that can't be read this way shows its first frame.
  if (!isMarkedSlide(source)) return animationFootage(source, signal).catch(() => undefined);
}
