// Small blocks, drawn without triangles. A thread a block casts a ray through each sample that the
// block may cover: once to find the nearest, once more to write its colour. The samples are those of
// 4× multisampling, so the two paths agree, and blocks too large for this one merge in exactly.

// Inverted bits of the farness, so that 0 is "nothing here".
@group(1) @binding(1) var<storage, read_write> nearness: array<atomic<u32>>;
@group(1) @binding(2) var<storage, read_write> sampleColors: array<atomic<u32>>;
// The arguments of an indirect draw, a flag for each tile, then the tiles that hold large blocks.
@group(1) @binding(3) var<storage, read_write> largeTiles: array<atomic<u32>>;
@group(1) @binding(4) var<storage, read_write> pixels: array<u32>;
@group(1) @binding(5) var largeColors: texture_multisampled_2d<f32>;
@group(1) @binding(6) var largeDepths: texture_depth_multisampled_2d;
@group(1) @binding(7) var<storage> largeList: array<u32>;

const DRAW_WORDS = 5u;
// Half the diagonal of a cube of 8 pixels.
const LARGE_PIXELS = 7.0;

// Half the size of the block's outline, in pixels.
fn outline(solid: Solid) -> vec2f {
  let slant = solid.center.xy / (EYE.z - solid.center.z);
  var sum = vec2f();
  for (var i = 0; i < 3; i++) {
    sum += abs(solid.axes[i].xy + slant * solid.axes[i].z) * solid.extent[i];
  }
  return sum * frame.zoom / (farness(solid.center) - length(solid.extent) / EYE.z);
}

fn rasterize(group: vec3u, index: u32, isColorPass: bool) {
  let listed = tileIndex(group);
  if (f32(listed) >= frame.tileCount) { return; }
  let tile = word(tiles, listed);
  let slot = slotInTile(tile, index);
  let solid = solidOf(slot);
  if (solid.extent.x <= 0.0) { return; }

  let reach = outline(solid);
  if (has(LARGE) && max(reach.x, reach.y) > LARGE_PIXELS) {
    if (!isColorPass && atomicExchange(&largeTiles[DRAW_WORDS + listed], 1u) == 0u) {
      atomicStore(&largeTiles[0], TILE * TILE * 18u);
      atomicStore(&largeTiles[DRAW_WORDS + u32(frame.tileCount) + atomicAdd(&largeTiles[1], 1u)], tile);
    }
    return;
  }

  let middle = solid.center.xy * vec2f(frame.zoom, -frame.zoom) / farness(solid.center) + frame.canvas * 0.5;
  let low = max(middle - reach, vec2f());
  let high = min(middle + reach, frame.canvas - 0.01);
  let axes = mirrored(solid);
  let eye = (EYE - solid.center) * axes;
  var faces = vec3u();
  // Doing this in the loop, only for a block that shows, measures slower.
  if (isColorPass) { faces = faceColors(solid, axes, slot); }

  // Each quarter of a pixel's height has one sample.
  for (var row = i32(ceil(low.y * 4.0 - 0.5)); f32(row) + 0.5 <= high.y * 4.0; row++) {
    let quarter = u32(row) & 3u;
    let shift = f32((0x5173u >> (quarter * 4u)) & 7u) / 8.0;
    for (var x = ceil(low.x - shift); x + shift <= high.x; x += 1.0) {
      let aim = (vec2f(x + shift, (f32(row) + 0.5) / 4.0) - frame.canvas * 0.5) / vec2f(frame.zoom, -frame.zoom);
      let ray = vec3f(aim, -EYE.z) * axes;
      let pace = 1.0 / select(ray, vec3f(-1e-9), abs(ray) < vec3f(1e-9));
      let enter = -eye * pace - solid.extent * abs(pace);
      let leave = -eye * pace + solid.extent * abs(pace);
      let hit = max(enter.x, max(enter.y, enter.z));
      if (hit > min(leave.x, min(leave.y, leave.z))) { continue; }

      // Samples lie row by row, so that neighbouring threads touch neighbouring words.
      let at = u32(row) * u32(frame.canvas.x) + u32(x);
      let near = ~bitcast<u32>(hit);
      if (!isColorPass) {
        atomicMax(&nearness[at], near);
      // The two passes may round differently. Ties go to the larger colour, whichever thread is first.
      } else if (near + 8u >= atomicLoad(&nearness[at])) {
        atomicMax(&sampleColors[at], select(select(faces.x, faces.y, hit == enter.y), faces.z, hit == enter.z));
      }
    }
  }
}

fn faceColors(solid: Solid, axes: mat3x3f, slot: vec2u) -> vec3u {
  let color = steadyColor(slot, solid.color);
  let normals = litNormals(solid, axes);
  let gains = diffuse(normals, frontOf(solid));
  let whites = sheen(normals);
  return vec3u(
    pack4x8unorm(shaded(color, gains.x, whites.x)),
    pack4x8unorm(shaded(color, gains.y, whites.y)),
    pack4x8unorm(shaded(color, gains.z, whites.z)),
  );
}

@compute @workgroup_size(256)
fn depthCompute(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
  rasterize(group, index, false);
}

@compute @workgroup_size(256)
fn colorCompute(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
  rasterize(group, index, true);
}

@vertex
fn largeVertex(@builtin(vertex_index) index: u32, @builtin(instance_index) tile: u32) -> CubeVertex {
  var solid = solidOf(slotInTile(largeList[DRAW_WORDS + u32(frame.tileCount) + tile], index / 8u));
  let reach = outline(solid);
  // The margin lets no block fall between the two paths.
  solid.extent *= f32(max(reach.x, reach.y) > LARGE_PIXELS - 0.01);
  return cubeVertexOf(solid, index);
}
