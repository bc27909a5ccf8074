import { MAX_STEP_SECONDS } from './forces.js';

/** Only the start and the end of a long stretch are simulated, because a spring's result doesn't depend on the middle. */
const SIMULATED_START_SECONDS = 30;
const SIMULATED_END_SECONDS = 10;

/** Cuts a stretch of time into steps. Once `needsSteps` says that nothing is simulated, the rest is one step. */
export function* stepsOf(seconds: number, needsSteps: () => boolean): Generator<number> {
  const stride = seconds / Math.ceil(seconds / MAX_STEP_SECONDS - 1e-9);
  for (let left = seconds; left > 1e-9;) {
    const skippable = seconds - left > SIMULATED_START_SECONDS ? left - SIMULATED_END_SECONDS : 0;
    // The first step is always a short one, as it is the one that sees the pointers.
    const length = left < seconds && !needsSteps() ? left : Math.min(Math.max(stride, skippable), left);
    yield length;
    left -= length;
  }
}
