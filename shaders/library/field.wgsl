// The vector field fills a cube round the picture's middle. This is its side, where the picture's longer side is 1.
const FIELD_SIDE = 1.25;

fn fieldRow(texel: vec2u, t: f32) -> vec4f {
  return mix(bitcast<vec4f>(textureLoad(field, texel, 0)), bitcast<vec4f>(textureLoad(field, texel + vec2u(1u, 0u), 0)), t);
}

// The field's direction (xyz) and strength (w) at a place. The trilinear interpolation is written out because phones
// can't filter 32-bit textures.
fn fieldAt(place: vec3f) -> vec4f {
  let size = textureDimensions(field).x;
  let at = clamp(place / FIELD_SIDE + 0.5, vec3f(), vec3f(0.9999)) * f32(size - 1u);
  let t = fract(at);
  let near = vec2u(u32(at.x), u32(at.y) + u32(at.z) * size);
  let far = near + vec2u(0u, size);
  return mix(
    mix(fieldRow(near, t.x), fieldRow(near + vec2u(0u, 1u), t.x), t.y),
    mix(fieldRow(far, t.x), fieldRow(far + vec2u(0u, 1u), t.x), t.y),
    t.z,
  );
}
