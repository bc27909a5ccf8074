/** After this many return times, a spring has less than a ten-thousandth of its way to go. */
export const DECAY_RETURNS = 2.2;
