// What every pass may read. JavaScript writes the uniforms by name: `frame.here.grid` is `hereGrid`.

struct Source {
  grid: vec2f,
  // Half the width and height, in scene units.
  reach: vec2f,
  cell: vec3f,
  // Scene units to one of a model's; 0 for a picture.
  modelScale: f32,
  // A colour to leave out, and its tolerance. Negative where that was done beforehand.
  key: vec4f,
  // The share of its detail texture that the picture takes up; 0 without one.
  span: vec2f,
  // How far an edge is smeared in that texture.
  smear: vec2f,
  isLattice: f32,
  hasHeights: f32,
}

struct Frame {
  view: mat4x4f,
  // From view space to a place on the shadow map and a height over the ground, and back.
  toShade: mat4x4f,
  fromShade: mat4x4f,
  // Each pointer's place now (xy) and a step ago (zw).
  pointers: array<vec4f, MAX_POINTERS>,
  here: Source,
  next: Source,
  // In view space: the way that a face at home looks, the way across it to the light, and the way to the
  // light that casts shadows.
  front: vec3f,
  bevel: f32,
  toward: vec3f,
  gloss: f32,
  lightRay: vec3f,
  shadow: f32,
  // Where the light comes from, on the screen.
  lightSide: vec2f,
  // The shadow map's size in texels, a texel's in scene units, and the cells to the side of one caster.
  shadeSize: vec2f,
  shadeTexel: f32,
  casterCells: f32,
  castsAtRest: f32,
  // -1 where WebGL2 draws upside down.
  up: f32,
  // The grid that is simulated and drawn: the source's cells, or the slots that several sources share.
  slots: vec2f,
  canvas: vec2f,
  box: vec2f,
  // Canvas pixels to a scene unit, in the picture's plane.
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
  backdrop: f32,
  // 1 while the timed effects use their own easing.
  ownEasing: f32,
  // The rate of the spring that brings blocks home, and how much of their turning is their own.
  returnRate: f32,
  chaos: f32,
  fineness: f32,
  fieldSize: f32,
  // Each linked effect's share: whether it is running, then the members of its `Uniforms`.
  effects: array<vec4f, EFFECT_VECTORS>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var colors: texture_2d<f32>;
@group(0) @binding(2) var nextColors: texture_2d<f32>;
@group(0) @binding(3) var states: texture_2d<u32>;
@group(0) @binding(4) var field: texture_2d<u32>;
// These are lists of words, wrapped into rows.
// A model's samples, or the heights of a picture's cells.
@group(0) @binding(5) var points: texture_2d<u32>;
@group(0) @binding(6) var nextPoints: texture_2d<u32>;
@group(0) @binding(7) var pairs: texture_2d<u32>;
@group(0) @binding(8) var nextPairs: texture_2d<u32>;
@group(0) @binding(9) var heap: texture_2d<u32>;
@group(0) @binding(10) var offsets: texture_2d<u32>;
@group(0) @binding(11) var tiles: texture_2d<u32>;
@group(0) @binding(12) var tileMask: texture_2d<u32>;
@group(0) @binding(13) var shape: texture_2d<u32>;
// These are filtered.
@group(0) @binding(14) var detail: texture_2d<f32>;
@group(0) @binding(15) var nextDetail: texture_2d<f32>;
@group(0) @binding(16) var shadeMap: texture_2d<f32>;
@group(0) @binding(17) var bilinear: sampler;

const TAU = 6.2831853;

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

// Two 16-bit coordinates in a word.
fn unpackPlace(bits: u32) -> vec2u {
  return vec2u(bits & 0xffffu, bits >> 16u);
}
