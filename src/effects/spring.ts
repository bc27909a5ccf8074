/** After this many times its return time, a spring has less than a ten-thousandth of its distance left to go. */
export const DECAY_RETURNS = 2.2;
