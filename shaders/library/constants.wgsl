// The numbers that TypeScript needs too. It imports them from `virtual:shaders/layout`.

// Blocks are simulated and drawn in square tiles with this many to a side.
const TILE = 16u;
// A compute pass arranges its tiles in rows of this many, because the largest grid has more tiles than one dimension of
// a dispatch allows.
const TILES_A_ROW = 256u;
// When a source has fewer blocks than there are slots to draw, several slots show the same cell. This bit marks the
// extra ones, which are hidden until they fly to the next source.
const SPARE = 0x80000000u;
// For an effect that gives off copies of blocks, each tile is drawn a second time, as if it lay this many rows of slots
// farther down.
const COPY_ROWS = 32768u;
// The outline of the heap that fallen blocks form is stored as this many columns.
const HEAP_COLUMNS = 64.0;
// The usual distance from the eye to the picture, where the picture's longer side is 1.
const EYE_DISTANCE = 2.0;
const MAX_POINTERS = 10;
// Each effect has this many floats in the uniform buffer, and all effects together have this many vectors of four.
const EFFECT_FLOATS = 16;
const EFFECT_VECTORS = 64;
// At most three faces of a cube can be seen at once, and they take this many indices.
const CUBE_INDICES = 18u;
// The arguments of an indirect draw take this many 32-bit words.
const DRAW_WORDS = 5u;
// Shadows on the page are drawn in square patches, with this many texels of the shadow map to a side.
const PATCH = 8u;
// The flat picture is drawn as a grid of patches, with this many to a side.
const PICTURE_PATCHES = 20u;
