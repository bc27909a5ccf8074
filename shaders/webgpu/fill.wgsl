@group(1) @binding(0) var filled: texture_storage_2d<rgba32uint, write>;

fn tileIndex(group: vec3u) -> u32 {
  return group.y * TILES_A_ROW + group.x;
}

// The slot that a thread works on. A workgroup past the last tile gets a slot outside the grid, which is skipped.
fn threadSlot(group: vec3u, index: u32) -> vec2u {
  if (f32(tileIndex(group)) >= frame.tileCount) { return vec2u(frame.slots); }
  return slotInTile(word(tiles, tileIndex(group)), index);
}

@compute @workgroup_size(TILE * TILE)
fn simulateCompute(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
  let slot = threadSlot(group, index);
  if (all(vec2f(slot) < frame.slots)) { textureStore(filled, slot, nextMotion(slot)); }
}

// A workgroup fills 8×8×8 voxels of the vector field. WebGPU's default limit is 256 threads, so each thread fills two.
@compute @workgroup_size(8, 8, 4)
fn fieldCompute(@builtin(global_invocation_id) id: vec3u) {
  let size = u32(frame.fieldSize);
  for (var z = id.z * 2u; z < min(id.z * 2u + 2u, size); z++) {
    let texel = vec2u(id.x, id.y + z * size);
    if (all(id.xy < vec2u(size))) { textureStore(filled, texel, voxel(texel)); }
  }
}
