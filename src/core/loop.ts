// One frame loop for the page. It runs only while someone asks for a frame.
import { Governor, type Quality } from './governor.js';

/** After a longer stall, motion goes on from where it was. */
const MAX_FRAME_SECONDS = 0.1;

export interface Animated {
  readonly isGoverned: boolean;
  /** Moves on and draws `draws` times. Returns whether it wants the next frame too. */
  tick(seconds: number, draws: number, quality: Quality): boolean;
}

const waiting = new Set<Animated>();
let governor = new Governor();
let request = 0;
let lastMs: number | undefined;
let wasGoverning = false;

function run(nowMs: number): void {
  request = 0;
  const elapsedMs = nowMs - (lastMs ?? nowMs - 1000 / 60);
  if (wasGoverning) governor.record(elapsedMs);
  else governor.interrupt();
  wasGoverning = false;
  lastMs = nowMs;
  for (const animated of [...waiting]) {
    if (!waiting.delete(animated)) continue;
    const { isGoverned } = animated;
    const seconds = Math.min(elapsedMs / 1000, MAX_FRAME_SECONDS);
    if (!animated.tick(seconds, isGoverned ? governor.draws : 1, governor.quality)) continue;
    waiting.add(animated);
    wasGoverning ||= isGoverned;
  }
  schedule();
}

function schedule(): void {
  if (waiting.size) {
    request ||= requestAnimationFrame(run);
  } else {
    if (request) cancelAnimationFrame(request);
    request = 0;
    lastMs = undefined;
    wasGoverning = false;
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
}
