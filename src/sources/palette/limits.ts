/** It has a file of its own, so that the setting can be parsed before the code for palettes has loaded. */
export const MAX_PICKED_COLORS = 256;
