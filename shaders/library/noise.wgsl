// The contribution of one corner of a simplex. The gradients repeat every 64 points, so the noise repeats every 192
// units along an axis, and a clock can wrap there without a jump.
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
