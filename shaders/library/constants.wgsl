// The numbers that TypeScript needs too. It imports them from `virtual:shaders/layout`.

// Blocks are simulated and drawn in square tiles with this many to a side.
const TILE = 16u;
// Tiles are dispatched in rows of this many, as one dimension can't number those of the largest grid.
const TILES_A_ROW = 256u;
// Marks a slot that shares its cell with another, and so hides until it flies.
const SPARE = 0x80000000u;
const HEAP_COLUMNS = 64.0;
// From the eye to the picture, in lengths.
const EYE_DISTANCE = 2.0;
const MAX_POINTERS = 10;
// The floats that each linked effect has in the uniforms, and the vectors that all have together.
const EFFECT_FLOATS = 16;
const EFFECT_VECTORS = 64;
// The indices of the three faces of a cube that can be seen.
const CUBE_INDICES = 18u;
// The words that an indirect draw takes as its arguments.
const DRAW_WORDS = 5u;
// Shadows on the page are drawn in square patches, with this many texels of the shadow map to a side.
const PATCH = 8u;
