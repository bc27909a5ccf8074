// How far blocks rise from the picture for `depth`, and how much ambient light their neighbours block.

const BRICK_STEPS = 4.0;

fn levelOf(source: Source, heights: texture_2d<u32>, cell: u32, color: vec4f) -> f32 {
  var level = dot(color.rgb, vec3f(0.3, 0.59, 0.11));
  if (source.hasHeights > 0.0) { level = bitcast<f32>(word(heights, cellIndex(source, cell))); }
  if (has(BRICK)) { level = round(level * BRICK_STEPS) / BRICK_STEPS; }
  return level * frame.depth * (1.0 - source.isLattice);
}

fn reliefOf(slot: vec2u, pose: Pose) -> f32 {
  if (!has(RELIEF)) { return 0.0; }
  let relief = levelOf(frame.here, points, cellOf(pairs, slot), pose.color);
  if (!has(PAIRED)) { return relief; }
  return mix(relief, levelOf(frame.next, nextPoints, cellOf(nextPairs, slot), pose.color), pose.nextShare.x);
}

// The height of the top of a cell's block. An empty cell has the height of the page.
fn topOf(source: Source, picture: texture_2d<f32>, heights: texture_2d<u32>, cell: vec2i) -> f32 {
  let inside = clamp(cell, vec2i(), vec2i(source.grid) - 1);
  let color = cellColor(picture, source.key, inside);
  let top = levelOf(source, heights, u32(inside.x | (inside.y << 16u)), color);
  return select(-source.cell.z, top, color.a > 0.0 && all(cell == inside));
}

fn latticeHas(bits: vec3u, step: vec3f) -> f32 {
  let layer = select(select(bits.y, bits.x, step.x < 0.0), bits.z, step.x > 0.0);
  return f32((layer >> u32(step.y * 3.0 + step.z + 4.0)) & 1u);
}

// The share of the ambient light that reaches a corner of a block, for each of the three faces that meet there. The
// fragment shader clamps values over 1.
fn ambientIn(source: Source, picture: texture_2d<f32>, surface: texture_2d<u32>, cell: u32, corner: vec3f) -> vec3f {
  if (has(MODEL) && source.isLattice > 0.0) {
    let bits = threeWords(surface, cellIndex(source, cell));
    let edges = vec3f(
      latticeHas(bits, vec3f(0.0, corner.yz)),
      latticeHas(bits, vec3f(corner.x, 0.0, corner.z)),
      latticeHas(bits, vec3f(corner.xy, 0.0)),
    );
    return 1.0 - 0.19 * (edges.yzx + edges.zxy + latticeHas(bits, corner));
  }
  if (!has(RELIEF) || source.modelScale > 0.0) { return vec3f(1.0); }
  let place = vec2i(unpackPlace(cell & ~SPARE));
  let step = vec2i(corner.xy) * vec2i(1, -1);
  let height = select(-source.cell.z, topOf(source, picture, surface, place), corner.z > 0.0);
  let rises = (vec3f(
    topOf(source, picture, surface, place + vec2i(step.x, 0)),
    topOf(source, picture, surface, place + vec2i(0, step.y)),
    topOf(source, picture, surface, place + step),
  ) - height) / source.cell.z;
  return vec3f(0.5 - 0.3 * rises.xy, 1.0 - dot(saturate(rises), vec3f(0.24)));
}

fn ambientOf(slot: vec2u, solid: Solid, corner: vec3f) -> vec3f {
  var ambient = ambientIn(frame.here, colors, points, cellOf(pairs, slot), corner);
  if (has(PAIRED)) {
    ambient = mix(ambient, ambientIn(frame.next, nextColors, nextPoints, cellOf(nextPairs, slot), corner), solid.nextShare);
  }
  return mix(ambient, vec3f(looseAmbient(solid)), saturate(solid.looseness * 2.0));
}
