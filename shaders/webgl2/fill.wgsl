// WebGL2 has no compute passes: it fills the state and the field by drawing into them.

@vertex
fn simulateVertex(@builtin(vertex_index) index: u32, @builtin(instance_index) tile: u32) -> @builtin(position) vec4f {
  let corner = (vec2f(unpackPlace(word(tiles, tile))) + quadCorner(index)) * f32(TILE);
  return vec4f(corner / frame.slots * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn simulateFragment(@builtin(position) texel: vec4f) -> @location(0) vec4u {
  return nextMotion(vec2u(texel.xy));
}

@vertex
fn fieldVertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(quadCorner(index) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fieldFragment(@builtin(position) texel: vec4f) -> @location(0) vec4u {
  return voxel(vec2u(texel.xy));
}
