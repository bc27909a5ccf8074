// One frame loop for the page. It runs only while someone asks for a frame.
import { Governor, type Quality } from './governor.js';

/** A frame advances the clock by at most this much, so that motion doesn't jump after a stall. */
const MAX_FRAME_SECONDS = 0.1;

/** Frames that are further apart than this don't count as one continuous animation. */
export const STREAM_GAP_MS = 200;

export interface Animated {
  /** Whether its quality may be lowered to keep the frame rate up. */
  readonly isGoverned: boolean;
  /** Advances by `seconds`, and draws `draws` times. Returns whether it needs another frame. */
  tick(seconds: number, draws: number, quality: Quality): boolean;
}

const waiting = new Set<Animated>();
let governor = new Governor();
let request = 0;
let lastMs: number | undefined;
/**
 * Whether the last frame drew an element whose quality is governed. If so, the time until the next frame measures what
 * that cost, whether the clock, a scroll, a tween or a video asked for it.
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

/** Returns to full quality. Measurements of one set of elements say nothing about the next set. */
export function resetGovernor(): void {
  governor = new Governor();
  isMeasuring = false;
  schedule();
}
