// Waits for a video's frames. Browsers fire `loadeddata` and `seeked` before the frame can be drawn, and iOS may not load at all.
import { createContext } from '../../util/canvas.js';
import { nextEvent } from '../source.js';

/** A download fires `progress` about three times a second, so one that is silent for this long has stopped. */
const STALL_MS = 1000;
/** A frame is usually reported within this time. None is if it showed already, or if the tab is hidden. */
export const REPORT_WAIT_MS = 250;
const POLL_MS = 50;
/** A frame that is still empty after this long, and was never reported, is taken to be a transparent one. */
const EMPTY_FRAME_WAIT_MS = 5000;
const SAMPLE_SIDE = 16;

/** The file that each video was last told to load. Loading changes a video's size, which has it opened again. */
const loadedFiles = new WeakMap<HTMLVideoElement, string>();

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
  loadedFiles.set(video, video.src);
  signal.addEventListener('abort', () => {
    video.removeAttribute('src');
    video.load();
  });
  return (await firstFrame(video, signal)) ? video : undefined;
}

/** Resolves once the video's frame can be drawn, or with `false` if the video can't be loaded. */
export async function firstFrame(video: HTMLVideoElement, signal: AbortSignal): Promise<boolean> {
  const report = nextReport(video);
  if (!hasData(video) && !video.error) {
    const waiting = new AbortController();
    video.preload = 'auto';
    loadIfStalled(video, waiting.signal);
    // When every <source> fails, only the last one hears of it.
    const last = [...video.querySelectorAll('source')].slice(-1);
    const events = [video, ...last].map((target) => nextEvent(target, ['loadeddata', 'error'], signal));
    await Promise.race(events).finally(() => waiting.abort());
  }
  if (!hasData(video)) return false;
  if (video.videoWidth) await untilDrawable(video, report, signal);
  return true;
}

/** Resolves once the frame at this time can be drawn. */
export async function seekVideo(
  video: HTMLVideoElement,
  seconds: number,
  signal: AbortSignal,
): Promise<void> {
  // This is asked first, as the frame may also be reported before `seeked`.
  const report = nextReport(video);
  video.currentTime = seconds;
  if ((await nextEvent(video, ['seeked', 'error'], signal)) === 'error') return;
  if (report && !document.hidden) await Promise.race([report, delay(REPORT_WAIT_MS)]);
  await untilDrawable(video, report, signal);
}

export function hasData(video: HTMLVideoElement): boolean {
  return video.readyState >= video.HAVE_CURRENT_DATA;
}

/**
 * iOS ignores `preload`, and stops at the metadata until the video plays or `load()` is called. That call starts the
 * video afresh, so it is made only for one that has stopped loading, and that the page has not played or moved.
 */
function loadIfStalled(video: HTMLVideoElement, signal: AbortSignal): void {
  let timer = 0;
  const load = (): void => {
    const { currentSrc, playbackRate } = video;
    const hasStopped = video.readyState === video.HAVE_METADATA || video.networkState === video.NETWORK_IDLE;
    // A `blob:` URL may be the MediaSource of a streaming player, which `load()` would disconnect.
    const isFile = !video.srcObject && !currentSrc.startsWith('blob:');
    if (!hasStopped || !isFile || !video.paused || video.currentTime || loadedFiles.get(video) === currentSrc)
      return;
    loadedFiles.set(video, currentSrc);
    video.load();
    video.playbackRate = playbackRate;
  };
  const restart = (): void => {
    clearTimeout(timer);
    timer = window.setTimeout(load, STALL_MS);
  };
  for (const type of ['progress', 'loadedmetadata', 'suspend', 'pause'])
    video.addEventListener(type, restart, { signal });
  signal.addEventListener('abort', () => clearTimeout(timer));
  restart();
}

/** Resolves when the browser reports a new frame. Firefox before 132 reports none. */
function nextReport(video: HTMLVideoElement): Promise<true> | undefined {
  if (!video.requestVideoFrameCallback) return;
  return new Promise((resolve) => video.requestVideoFrameCallback(() => resolve(true)));
}

/** A frame that has not yet come draws nothing, as a transparent one does. Only the report tells them apart. */
async function untilDrawable(
  video: HTMLVideoElement,
  report: Promise<true> | undefined,
  signal: AbortSignal,
): Promise<void> {
  const deadline = performance.now() + EMPTY_FRAME_WAIT_MS;
  while (drawsNothing(video) && performance.now() < deadline) {
    const isReported = await Promise.race([delay(POLL_MS), ...(report ? [report] : [])]);
    signal.throwIfAborted();
    if (isReported) return;
  }
}

function drawsNothing(video: HTMLVideoElement): boolean {
  const context = createContext(SAMPLE_SIDE, SAMPLE_SIDE, true);
  context.drawImage(video, 0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
  try {
    return !context.getImageData(0, 0, SAMPLE_SIDE, SAMPLE_SIDE).data.some(Boolean);
  } catch {
    // The page may not read this video, so it will have no blocks to wait for.
    return false;
  }
}

function delay(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
