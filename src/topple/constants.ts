// The numbers that solver.wgsl has too. Lengths are in sides of a cube, and time is in steps.

/** Bodies lie in their textures in rows of this many. The grid and the obstacles' distances have wide rows. */
export const [ROW, WIDE_ROW] = [256, 4096];
/** Neighbours are found anew after this many steps. */
export const STEPS_A_ROUND = 6;
export const TOP_SPEED = 0.117;
/** The side of a cell of the grid in which neighbours are found. */
export const CELL = 0.7;
/** The x of a body that takes no part. */
export const GONE = 1e9;
/** An entry of the grid has a body's id in this many bits, and the number of the round in the rest. */
export const ID_BITS = 18;
/** Where these begin in the texture that describes the scene. */
export const [FIRST_POINTER, FIRST_OBSTACLE] = [9, 16];
/** A body has a bit for each obstacle, in one word. */
export const MAX_OBSTACLES = 32;
