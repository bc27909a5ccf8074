import { MAX_STEP_SECONDS } from './forces.js';

/** Of a long stretch, only the start and the end are simulated: a spring forgets what lies between. */
const SIMULATED_START_SECONDS = 30;
const SIMULATED_END_SECONDS = 10;

/** Cuts a stretch of time into steps. `isRestless` is asked before each: motion without state needs no more. */
export function* stepsOf(seconds: number, isRestless: () => boolean): Generator<number> {
  const stride = seconds / Math.ceil(seconds / MAX_STEP_SECONDS - 1e-9);
  for (let left = seconds; left > 1e-9;) {
    const skippable = seconds - left > SIMULATED_START_SECONDS ? left - SIMULATED_END_SECONDS : 0;
    // The first step is always a short one, as it is the one that sees the pointers.
    const length = left < seconds && !isRestless() ? left : Math.min(Math.max(stride, skippable), left);
    yield length;
    left -= length;
  }
}
