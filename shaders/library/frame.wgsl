// The uniforms and textures that every pass can read. JavaScript writes the uniforms by name, and calls
// `frame.here.grid` `hereGrid`. One scene unit is the picture's longer side.

// The layout of one picture or model.
struct Source {
  // The number of columns and rows.
  grid: vec2f,
  // Half the width and height, in scene units.
  reach: vec2f,
  // The size of one block.
  cell: vec3f,
  // Multiplying a model's coordinates by this gives scene units. It is 0 for a picture.
  modelScale: f32,
  // The colour to remove (rgb) and its tolerance (w). The tolerance is negative if the shader has nothing to remove.
  key: vec4f,
  // The share of the detail texture's width and height that the picture covers. The detail texture holds the picture at
  // the screen's resolution. This is 0 if there is none.
  span: vec2f,
  // How wide a blurred edge of the picture is, in that texture's coordinates.
  smear: vec2f,
  // 1 for a model whose blocks are upright cubes on a regular 3D grid.
  isLattice: f32,
  hasHeights: f32,
}

struct Frame {
  view: mat4x4f,
  // The first matrix takes a point in view space to its coordinates on the shadow map (xy) and its height over the
  // ground (z). The second is its inverse.
  toShadowMap: mat4x4f,
  fromShadowMap: mat4x4f,
  // Each pointer's place now (xy) and a step ago (zw).
  pointers: array<vec4f, MAX_POINTERS>,
  // The part of the picture in which this source and the next differ: its lower left corner (xy) and its size (zw), as
  // shares of the picture. `keepsSame` is 1 if the blocks that are the same in both are to stay home.
  changed: vec4f,
  // The source that the blocks show, and the one that they are changing to.
  here: Source,
  next: Source,
  // Three directions in view space. `front` is the normal of a block's front face at home. `toward` lies in that face
  // and points to the light. `lightRay` points to the light that casts shadows.
  front: vec3f,
  bevel: f32,
  toward: vec3f,
  gloss: f32,
  lightRay: vec3f,
  shadow: f32,
  eye: vec3f,
  // The margin round the box in which blocks shrink away, in canvas pixels. With 0, they never do.
  bleed: f32,
  // Where the light comes from, on the screen.
  lightSide: vec2f,
  // The size of the shadow map in texels, and the size of one texel in scene units.
  shadowMapSize: vec2f,
  shadowTexel: f32,
  // One block casts the shadow for a square of blocks with this many to a side.
  casterCells: f32,
  castsAtRest: f32,
  // On WebGL2 this is 1, or -1 while it draws upside down. On WebGPU it is 0.
  up: f32,
  // The columns and rows of the grid that is simulated and drawn. Each place in it is a slot, and holds one block. With
  // one source, the slots are that source's cells.
  slots: vec2f,
  // The sizes of the canvas and of the element's box, and the middle of that box, in canvas pixels.
  canvas: vec2f,
  box: vec2f,
  middle: vec2f,
  // The number of canvas pixels in one scene unit, in the picture's plane.
  zoom: f32,
  seed: f32,
  seconds: f32,
  spin: f32,
  gap: f32,
  depth: f32,
  solidity: f32,
  thickness: f32,
  listShift: f32,
  tileCount: f32,
  pointerCount: f32,
  shapeVertices: f32,
  // 1 if the blocks that are at home are drawn as one flat picture.
  backdrop: f32,
  // 1 while the timed effects use their own easing.
  ownEasing: f32,
  // The rate of the spring that brings blocks home, and how much random rotation a moving block gets.
  returnRate: f32,
  chaos: f32,
  fineness: f32,
  // From 0 to 1, how much loose blocks are lit like sand, which scatters the light, and not like single cubes.
  sand: f32,
  // The progress from this source to the next.
  change: f32,
  keepsSame: f32,
  // The clear parts of a block's piece begin to fill once it has turned this far, in radians.
  fillAngle: f32,
  fieldSize: f32,
  // The values of each effect: first whether it is running, and then the members of its `Uniforms`.
  effects: array<vec4f, EFFECT_VECTORS>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var colors: texture_2d<f32>;
@group(0) @binding(2) var nextColors: texture_2d<f32>;
@group(0) @binding(3) var states: texture_2d<u32>;
@group(0) @binding(4) var field: texture_2d<u32>;
// The next nine textures are arrays of 32-bit words, wrapped into rows, because WebGL2 has no storage buffers. `points`
// holds the positions of a model's blocks, or the heights of a picture's cells.
@group(0) @binding(5) var points: texture_2d<u32>;
@group(0) @binding(6) var nextPoints: texture_2d<u32>;
@group(0) @binding(7) var pairs: texture_2d<u32>;
@group(0) @binding(8) var nextPairs: texture_2d<u32>;
@group(0) @binding(9) var heap: texture_2d<u32>;
@group(0) @binding(10) var offsets: texture_2d<u32>;
@group(0) @binding(11) var tiles: texture_2d<u32>;
@group(0) @binding(12) var tileMask: texture_2d<u32>;
@group(0) @binding(13) var shape: texture_2d<u32>;
// These textures are read through the bilinear sampler.
@group(0) @binding(14) var detail: texture_2d<f32>;
@group(0) @binding(15) var nextDetail: texture_2d<f32>;
@group(0) @binding(16) var shadowMap: texture_2d<f32>;
// What an effect's own simulation has worked out.
@group(0) @binding(17) var simulated: texture_2d<u32>;
// The effects' `data`. Each array follows its length.
@group(0) @binding(18) var effectData: texture_2d<u32>;
@group(0) @binding(19) var bilinear: sampler;

const TAU = 6.2831853;

// Reads one element of an array that is stored in a texture.
fn word(list: texture_2d<u32>, index: u32) -> u32 {
  let shift = u32(frame.listShift);
  return textureLoad(list, vec2u(index & ((1u << shift) - 1u), index >> shift), 0).x;
}

fn threeWords(list: texture_2d<u32>, index: u32) -> vec3u {
  let first = index * 3u;
  return vec3u(word(list, first), word(list, first + 1u), word(list, first + 2u));
}

fn triple(list: texture_2d<u32>, index: u32) -> vec3f {
  return bitcast<vec3f>(threeWords(list, index));
}

// Unpacks x from the low 16 bits of a word, and y from the high 16 bits.
fn unpackPlace(bits: u32) -> vec2u {
  return vec2u(bits & 0xffffu, bits >> 16u);
}
