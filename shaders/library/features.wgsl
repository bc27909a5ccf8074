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

fn has(feature: u32) -> bool {
  return (FEATURES & feature) != 0u;
}
