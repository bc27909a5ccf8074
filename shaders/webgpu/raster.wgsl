// Draws small blocks in compute passes, without triangles. Each block has a thread, which casts a ray through every
// sample that the block may cover. A first pass finds the nearest block at each sample, and a second writes its colour.
// The samples lie where those of 4× multisampling do, so blocks that are too large for this method can be drawn as
// triangles and merged in exactly.

// The depth buffer. It holds the inverted bits of `farness`, so that the nearest hit is the largest value and 0 means
// no hit.
@group(1) @binding(1) var<storage, read_write> nearness: array<atomic<u32>>;
// The same buffer without atomics, for the colour pass, where plain reads are faster. An entry point may use only one
// of the two names, which is why the two passes can't share their loops.
@group(1) @binding(1) var<storage, read_write> finalNearness: array<u32>;
@group(1) @binding(2) var<storage, read_write> sampleColors: array<atomic<u32>>;
// This holds the arguments of an indirect draw, then a flag for each tile, and then a list of the tiles that have large
// blocks.
@group(1) @binding(3) var<storage, read_write> largeTiles: array<atomic<u32>>;
@group(1) @binding(4) var<storage, read_write> pixels: array<u32>;
@group(1) @binding(7) var<storage> largeList: array<u32>;

// A block that reaches farther than this from its middle is drawn as triangles. It is half the diagonal of a cube of 8
// pixels.
const LARGE_PIXELS = 7.0;

// Half the size of the block's outline, in pixels.
fn outline(solid: Solid) -> vec2f {
  let slant = solid.center.xy / (frame.eye.z - solid.center.z);
  var sum = vec2f();
  for (var i = 0; i < 3; i++) {
    sum += abs(solid.axes[i].xy + slant * solid.axes[i].z) * solid.extent[i];
  }
  return sum * frame.zoom / (farness(solid.center) - length(solid.extent) / frame.eye.z);
}

fn isLarge(solid: Solid, margin: f32) -> bool {
  let reach = outline(solid);
  return has(LARGE) && max(reach.x, reach.y) > LARGE_PIXELS - margin;
}

// Left, top, right and bottom of what the block may cover, in pixels.
fn bounds(solid: Solid) -> vec4f {
  let reach = outline(solid);
  let middle = onCanvas(solid.center);
  return vec4f(max(middle - reach, vec2f()), min(middle + reach, frame.canvas - 0.01));
}

// Each pixel has four samples, one in each quarter of its height. `row` counts those quarters down the canvas. This
// returns the x of the row's first sample at or after `left`.
fn firstSample(row: f32, left: f32) -> f32 {
  let shift = f32((0x5173u >> ((u32(row) & 3u) * 4u)) & 7u) / 8.0;
  return ceil(left - shift) + shift;
}

// Samples lie row by row, so that neighbouring threads touch neighbouring words.
fn sampleIndex(x: f32, row: f32) -> u32 {
  return u32(row) * u32(frame.canvas.x) + u32(x);
}

// Intersects a sample's ray with a block. xyz is the `farness` at which the ray crosses the planes of the three visible
// faces. w is the largest of them, where the ray enters the block, or is negative if the ray misses.
fn castRay(solid: Solid, axes: mat3x3f, x: f32, row: f32) -> vec4f {
  let aim = (vec2f(x, row / 4.0) - frame.middle) / vec2f(frame.zoom, -frame.zoom);
  let eye = (frame.eye - solid.center) * axes;
  let ray = vec3f(aim, -frame.eye.z) * axes;
  // A ray along a face would divide by zero.
  let inverseRay = 1.0 / (ray - 1e-20);
  let enter = -eye * inverseRay - solid.extent * abs(inverseRay);
  let leave = -eye * inverseRay + solid.extent * abs(inverseRay);
  let hit = max(enter.x, max(enter.y, enter.z));
  return vec4f(enter, select(hit, -1.0, hit > min(leave.x, min(leave.y, leave.z))));
}

@compute @workgroup_size(TILE * TILE)
fn depthCompute(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
  let solid = solidOf(threadSlot(group, index));
  if (solid.extent.x <= 0.0) { return; }
  if (isLarge(solid, 0.0)) {
    if (atomicExchange(&largeTiles[DRAW_WORDS + tileIndex(group)], 1u) == 0u) {
      atomicStore(&largeTiles[0], TILE * TILE * CUBE_INDICES);
      atomicStore(&largeTiles[DRAW_WORDS + u32(frame.tileCount) + atomicAdd(&largeTiles[1], 1u)], word(tiles, tileIndex(group)));
    }
    return;
  }
  let axes = mirrored(solid);
  let box = bounds(solid);
  for (var row = ceil(box.y * 4.0 - 0.5) + 0.5; row <= box.w * 4.0; row += 1.0) {
    for (var x = firstSample(row, box.x); x <= box.z; x += 1.0) {
      let hit = castRay(solid, axes, x, row);
      if (hit.w >= 0.0) { atomicMax(&nearness[sampleIndex(x, row)], ~bitcast<u32>(hit.w)); }
    }
  }
}

@compute @workgroup_size(TILE * TILE)
fn colorCompute(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
  let slot = threadSlot(group, index);
  let solid = solidOf(slot);
  if (solid.extent.x <= 0.0 || isLarge(solid, 0.0)) { return; }
  let axes = mirrored(solid);
  // The faces are lit before the loop. Lighting them inside it, only for a visible block, was measured to be slower.
  let faces = litFaces(solid, axes, antialiasedColor(slot, solid.color));
  let shade = shadowOn(solid);
  let packed = vec3u(
    pack4x8unorm(darkened(faces[0], shade)),
    pack4x8unorm(darkened(faces[1], shade)),
    pack4x8unorm(darkened(faces[2], shade)),
  );
  let middle = onCanvas(solid.center + axes[2] * solid.extent.z);
  let box = bounds(solid);
  for (var row = ceil(box.y * 4.0 - 0.5) + 0.5; row <= box.w * 4.0; row += 1.0) {
    for (var x = firstSample(row, box.x); x <= box.z; x += 1.0) {
      let hit = castRay(solid, axes, x, row);
      // The two passes may round differently. Ties go to the larger colour, whichever thread is first.
      if (hit.w >= 0.0 && ~bitcast<u32>(hit.w) + 8u >= finalNearness[sampleIndex(x, row)]) {
        var color = select(select(packed.x, packed.y, hit.w == hit.y), packed.z, hit.w == hit.z);
        if (has(PHOTO) && solid.piece.fill < 1.0) {
          let face = select(select(faces[0], faces[1], hit.w == hit.y), faces[2], hit.w == hit.z);
          let offset = floor(vec2f(x, row / 4.0)) + 0.5 - middle;
          color = pack4x8unorm(smallPieceColor(smallPieceOf(solid, face, shade), solid.piece.places + offset.xyxy * placesPerPixel(), solid.nextShare));
        }
        atomicMax(&sampleColors[sampleIndex(x, row)], color);
      }
    }
  }
}

fn largeSlot(tile: u32, index: u32) -> vec2u {
  return slotInTile(largeList[DRAW_WORDS + u32(frame.tileCount) + tile], index / 8u);
}

fn largeSolid(slot: vec2u) -> Solid {
  var solid = solidOf(slot);
  // The compute pass may round differently, so the margin makes sure that at least one of the two draws each block.
  solid.extent *= f32(isLarge(solid, 0.01));
  return solid;
}

@vertex
fn matteLargeVertex(@builtin(vertex_index) index: u32, @builtin(instance_index) tile: u32) -> MatteVertex {
  return matteVertexOf(largeSolid(largeSlot(tile, index)), index);
}

@vertex
fn glossyLargeVertex(@builtin(vertex_index) index: u32, @builtin(instance_index) tile: u32) -> GlossyVertex {
  let slot = largeSlot(tile, index);
  return glossyVertexOf(largeSolid(slot), slot, index);
}
