// The switches of a pipeline. FEATURES is a constant of each, so what is off costs nothing.

// Several sources share one grid of slots.
const PAIRED = 1u;
const MODEL = 2u;
// Blocks have stored motion.
const STATE = 4u;
// A force moves blocks by a law of its own, in place of the spring.
const FREE = 8u;
// This step only copies the stored motion to a new grid.
const CARRY = 16u;
const OFFSETS = 32u;
const SPHERE = 64u;
// Some blocks may be too large for the compute rasteriser.
const LARGE = 128u;
const BGRA = 256u;
// Blocks carry pieces of the picture. Some of it is clear.
const PHOTO = 512u;
const CUTOUT = 1024u;
// Some of the picture is left out by its colour.
const KEYED = 2048u;
// The plain light of the pixel look.
const MATTE = 4096u;
// A picture's blocks are opaque and bevelled at rest too; they have studs.
const VOXEL = 8192u;
const BRICK = 16384u;
// Blocks stand out by `depth`.
const RELIEF = 32768u;
// A pixel of the flat picture has the colour of one cell, and never a blend.
const CRISP = 65536u;
const SHADOW = 131072u;
// A pixel has one sample, and a pass of its own smooths the edges of blocks; this is that pass.
const FRINGED = 262144u;
const FRINGE = 524288u;
// The frame is the flat picture and nothing else.
const STILL = 1048576u;
// The blur runs down the shadow map, and not across it.
const DOWN = 2097152u;
// Glossy cubes are too small to show a bevel, and are lit at their corners.
const FINE = 4194304u;

fn has(feature: u32) -> bool {
  return (FEATURES & feature) != 0u;
}
