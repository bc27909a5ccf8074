// The shadow map holds the mean height of what stands over the ground, and its mean square: in xy over a few
// texels, and in zw over many. So one read gives a crisp shadow and a soft one, and neither has acne.

fn shadePlace(point: vec3f) -> vec3f {
  return (frame.toShade * vec4f(point, 1.0)).xyz;
}

// From 0 in the light to `frame.shadow` in full shade.
fn shadeAt(place: vec3f) -> f32 {
  if (!has(SHADOW)) { return 0.0; }
  let moments = textureSampleLevel(shadeMap, bilinear, place.xy, 0.0);
  let height = max(place.z, 0.0);
  let above = max(moments.xz - height, vec2f());
  let spread = max(moments.yw - moments.xz * moments.xz, vec2f()) + above * above;
  // Differences under a texel or so are not to be trusted, nor are the last bits of half floats.
  let doubt = frame.shadeTexel * frame.shadeTexel * 1.5 + height * height * 0.004;
  let covered = above * above / (spread + doubt);
  let distance = spread.y / max(above.y, 1e-6);
  let softness = 0.3 + 0.7 * saturate(distance * 22.0 - 0.3);
  return mix(covered.x, covered.y, softness) * frame.shadow;
}

fn darkened(color: vec4f, shade: f32) -> vec4f {
  return vec4f(color.rgb * (1.0 - shade), color.a);
}
