import { Failure } from '../../util/failure.js';
import { formLive, type LiveFrames } from '../live-formation.js';
import { pictureSource } from '../picture.js';
import { snapshot } from '../snapshot.js';
import type { FormOptions, Source } from '../source.js';
import type { FastPath } from './fast-path.js';
import { FAST_PATH } from '../chunks.js';
import { firstFrame, hasData, REPORT_WAIT_MS } from './load.js';

/** A shorter video is not played. In a loop it would do nothing but seek, and never have a frame to draw. */
const STILL_SECONDS = 0.15;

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

/** Calls `onFrame` for each new frame, until the signal aborts. */
function followFrames(video: HTMLVideoElement, onFrame: () => void, signal: AbortSignal): void {
  let [request, timer] = [0, 0];
  const onReport = (): void => {
    clearTimeout(timer);
    request = video.requestVideoFrameCallback(onReport);
    onFrame();
  };
  // At `seeked`, Safari has no frame to draw yet. So the report is waited for, though not every seek leads to one.
  const onSeeked = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(onFrame, REPORT_WAIT_MS);
  };
  request = video.requestVideoFrameCallback(onReport);
  video.addEventListener('seeked', onSeeked, { signal });
  signal.addEventListener('abort', () => {
    clearTimeout(timer);
    video.cancelVideoFrameCallback(request);
  });
}

/** We play and pause only a video that we loaded ourselves. */
export async function videoSource(
  video: HTMLVideoElement,
  name: string,
  isOurs: boolean,
  signal: AbortSignal,
): Promise<Source> {
  // `loadVideo` has waited for the first frame of a video of ours.
  if (!isOurs && !(await firstFrame(video, signal))) {
    throw new Failure('load', `${name} could not be loaded or played. Check its URL and its format.`);
  }
  const size = { width: video.videoWidth, height: video.videoHeight };
  if (!size.width)
    throw new Failure('unsupported', `${name} has no picture that this browser can show. Use H.264 or VP9.`);
  const source = pictureSource(video, size, name, () => (isOurs ? video : snapshot(video, size)));
  let watching: AbortController | undefined;
  let fastPath: FastPath | undefined;
  const frames: LiveFrames = {
    image: video,
    size,
    count: 0,
    hasFrame: () => hasData(video),
    draw(target, backend, placing) {
      // A frame that stays always goes by a canvas, so that it is the same each time that it is drawn.
      if (!watching || video.paused || !FAST_PATH.module) return false;
      if (fastPath?.backend !== backend) {
        fastPath?.destroy();
        fastPath = new FAST_PATH.module.FastPath(video, backend);
      }
      return fastPath.draw(target, placing, frames.count);
    },
  };
  // Firefox before 132 has no `requestVideoFrameCallback`, so there a video is read at every frame.
  const reportsFrames = !!video.requestVideoFrameCallback;
  const watch: Source['watch'] = (listener) => {
    if (!listener === !watching || (listener && signal.aborted)) return !reportsFrames;
    watching?.abort();
    fastPath?.destroy();
    fastPath = undefined;
    watching = listener && new AbortController();
    const onFrame = (): void => {
      frames.count++;
      listener?.();
    };
    // Without this code the frames still come, by way of a canvas, so its failure is not reported.
    if (watching) FAST_PATH.load().catch(() => {});
    if (watching && reportsFrames) followFrames(video, onFrame, watching.signal);
    onFrame();
    return !reportsFrames;
  };
  source.live = isOurs ? 'own-video' : 'page';
  if (isOurs) source.play = playerOf(video, signal);
  video.addEventListener('seeked', () => watching || frames.count++, { signal });
  signal.addEventListener('abort', () => watch());
  if (source.failure) return Object.assign(source, { watch });
  return Object.assign(source, {
    form: async (options: FormOptions) => formLive(frames, options),
    refresh: () => frames.count++,
    watch,
  });
}
