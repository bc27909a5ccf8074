export { applyPalette, type Dither, framePainter } from './palette/apply.js';
export { MAX_PICKED_COLORS, pickPalette } from './palette/pick.js';
