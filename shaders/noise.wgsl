// The side of the cube that the field fills.
const FIELD_SIDE = 1.25;

// The lattice repeats every 64 points, so the noise repeats every 192 along an axis, and time can wrap.
fn cornerNoise(corner: vec3f, at: vec3f, salt: u32) -> f32 {
  let away = at - corner + dot(corner, vec3f(1.0 / 6.0));
  let point = bitcast<vec3u>(vec3i(corner)) & vec3u(63u);
  let gradient = random(point.x + point.y * 64u + point.z * 4096u, salt).xyz * 2.0 - 1.0;
  let near = max(0.5 - dot(away, away), 0.0);
  return near * near * near * near * dot(gradient, away);
}

// Simplex noise, from about -1 to 1.
fn simplex(at: vec3f, salt: u32) -> f32 {
  let first = floor(at + dot(at, vec3f(1.0 / 3.0)));
  let inside = at - first + dot(first, vec3f(1.0 / 6.0));
  let ahead = vec3f(f32(inside.x >= inside.y), f32(inside.y >= inside.z), f32(inside.z > inside.x));
  let behind = 1.0 - ahead.zxy;
  return 90.0 * (cornerNoise(first, at, salt) + cornerNoise(first + min(ahead, behind), at, salt)
    + cornerNoise(first + max(ahead, behind), at, salt) + cornerNoise(first + 1.0, at, salt));
}

// A unit direction and a power. Where the power is low the picture stays readable.
fn noiseField(place: vec3f) -> vec4f {
  let at = place / frame.flow.scale;
  let heading = 0.6 + simplex(vec3f(at.xy, frame.flow.time), 2u) * 4.0;
  let rise = 0.3 + simplex(vec3f(at.xz, frame.flow.time), 3u);
  let gust = saturate(0.58 + 0.9 * simplex(vec3f(at.yx * 1.1 + 0.37, frame.flow.time), 4u));
  let power = 0.04 + 0.96 * gust * gust * gust;
  return vec4f(vec2f(cos(heading), sin(heading)) * cos(rise), sin(rise), power);
}

// The field's slices lie one below the other in its texture.
fn voxel(texel: vec2u) -> vec4u {
  let size = u32(frame.flow.resolution);
  let index = vec3f(vec3u(texel.x, texel.y % size, texel.y / size));
  return bitcast<vec4u>(noiseField((index / f32(size - 1u) - 0.5) * FIELD_SIDE));
}
