// The feature flags of a shader. FEATURES is a constant in each compiled pipeline, so the compiler removes the code of
// every feature that is off.

// Blocks move between several sources, so `pairs` says which cell of each source a block shows.
const PAIRED = 1u;
// At least one source is a 3D model.
const MODEL = 2u;
// Each block has an offset and a velocity that are kept from frame to frame.
const STATE = 4u;
// A force integrates the motion itself, as gravity does, in place of the spring that pulls blocks home.
const FREE = 8u;
// This step only copies the stored motion to a new grid.
const INHERIT = 16u;
// The page has given each block an offset with `setOffsets()`.
const OFFSETS = 32u;
const SPHERE = 64u;
// Some blocks may be too large for the compute rasteriser.
const LARGE = 128u;
// The canvas stores its channels in the order blue, green, red, alpha.
const BGRA = 256u;
// Each block is textured with its part of the picture, and doesn't have just one colour.
const PHOTO = 512u;
// That picture has transparent parts.
const CUTOUT = 1024u;
// Pixels of one colour are removed from the picture, for `key-color`.
const KEYED = 2048u;
// Each face has one flat shade, as in the pixel look.
const MATTE = 4096u;
// A picture's blocks are opaque and bevelled even at rest.
const VOXEL = 8192u;
// Blocks have studs, like toy bricks.
const BRICK = 16384u;
// Blocks rise from the picture to different heights, for `depth`.
const RELIEF = 32768u;
// A pixel of the flat picture has the colour of one cell, and never a blend.
const CRISP = 65536u;
const SHADOW = 131072u;
// The frame is drawn without multisampling, and a second pass smooths the outlines of the blocks.
const OUTLINED = 262144u;
// This is that second pass.
const OUTLINE = 524288u;
// The frame is the flat picture and nothing else.
const STILL = 1048576u;
// This pass draws the parts of the flat picture that have no hole and no shadow.
const PLAIN = 2097152u;
// Glossy cubes are too small to show a bevel, and are lit at their corners.
const FINE = 4194304u;

fn has(feature: u32) -> bool {
  return (FEATURES & feature) != 0u;
}
