// This is a variance shadow map. It holds the mean height of the blocks over the ground, and the mean of its square. In
// xy they are blurred over a few texels, and in zw over many. One read therefore gives both a sharp and a soft shadow,
// and surfaces don't shadow themselves by mistake.

// A point's coordinates on the shadow map (xy), and its height over the ground (z).
fn shadowMapPlace(point: vec3f) -> vec3f {
  return (frame.toShadowMap * vec4f(point, 1.0)).xyz;
}

// How dark the shadow is at a place: from 0 in the light to `frame.shadow` in full shadow.
fn shadowAt(place: vec3f) -> f32 {
  if (!has(SHADOW)) { return 0.0; }
  let moments = textureSampleLevel(shadowMap, bilinear, place.xy, 0.0);
  let height = max(place.z, 0.0);
  let above = max(moments.xz - height, vec2f());
  let spread = max(moments.yw - moments.xz * moments.xz, vec2f()) + above * above;
  // This bias ignores height differences of under about a texel, and the rounding errors of half floats.
  let bias = frame.shadowTexel * frame.shadowTexel * 1.5 + height * height * 0.004;
  let covered = above * above / (spread + bias);
  let distance = spread.y / max(above.y, 1e-6);
  let softness = 0.3 + 0.7 * saturate(distance * 22.0 - 0.3);
  return mix(covered.x, covered.y, softness) * frame.shadow;
}

fn darkened(color: vec4f, shade: f32) -> vec4f {
  return vec4f(color.rgb * (1.0 - shade), color.a);
}
