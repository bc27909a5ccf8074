// One frame loop for the page. It runs only while someone asks for a frame.
import { Governor, type Quality } from './governor.js';

/** After a longer stall, motion goes on from where it was. */
const MAX_FRAME_SECONDS = 0.1;

/** Frames that are further apart than this are not one motion. */
export const STREAM_GAP_MS = 200;

export interface Animated {
  readonly isGoverned: boolean;
  /** Moves on and draws `draws` times. Returns whether it wants the next frame too. */
  tick(seconds: number, draws: number, quality: Quality): boolean;
}

const waiting = new Set<Animated>();
let governor = new Governor();
let request = 0;
let lastMs: number | undefined;
/**
 * The last frame drew for an element that is governed, so the next one tells what that cost. This holds
 * whatever asked for it: the clock, a scroll, a tween or a video.
 */
let isMeasuring = false;
let lastMeasuredMs = -Infinity;

function run(nowMs: number): void {
  request = 0;
  const elapsedMs = nowMs - (lastMs ?? nowMs - 1000 / 60);
  if (isMeasuring) {
    governor.record(elapsedMs);
    lastMeasuredMs = nowMs;
  } else if (nowMs - lastMeasuredMs > STREAM_GAP_MS) governor.interrupt();
  isMeasuring = false;
  lastMs = nowMs;
  for (const animated of [...waiting]) {
    if (!waiting.delete(animated)) continue;
    const { isGoverned } = animated;
    const seconds = Math.min(elapsedMs / 1000, MAX_FRAME_SECONDS);
    if (animated.tick(seconds, isGoverned ? governor.draws : 1, governor.quality)) waiting.add(animated);
    isMeasuring ||= isGoverned;
  }
  schedule();
}

function schedule(): void {
  if (waiting.size || isMeasuring) {
    request ||= requestAnimationFrame(run);
  } else {
    if (request) cancelAnimationFrame(request);
    request = 0;
    lastMs = undefined;
  }
}

export function requestFrame(animated: Animated): void {
  waiting.add(animated);
  schedule();
}

export function cancelFrame(animated: Animated): void {
  waiting.delete(animated);
  schedule();
}

/** What was learnt of one set of elements says nothing of the next. */
export function resetGovernor(): void {
  governor = new Governor();
  isMeasuring = false;
  schedule();
}
