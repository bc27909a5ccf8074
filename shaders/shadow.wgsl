// This is a variance shadow map. It holds the mean height of the blocks over the ground, and the mean of its square. In
// xy they are blurred over a few texels, and in zw over many. One read therefore gives both a sharp and a soft shadow,
// and surfaces don't shadow themselves by mistake.

// A point's coordinates on the shadow map (xy), and its height over the ground (z).
fn shadowMapPlace(point: vec3f) -> vec3f {
  return (frame.toShadowMap * vec4f(point, 1.0)).xyz;
}

fn shadowMoments(place: vec2f) -> vec4f {
  return textureSampleLevel(shadowMap, bilinear, place, 0.0);
}

// The coordinates on the shadow map of a pixel of the flat picture.
fn pixelOnShadowMap(pixel: vec2f) -> vec2f {
  return shadowMapPlace(vec3f((pixel - frame.middle) / vec2f(frame.zoom, -frame.zoom), 0.0)).xy;
}

// Whether a visible shadow falls in a small rectangle of the map. No shadow is narrow enough to miss all nine reads.
fn hasShadow(low: vec2f, high: vec2f) -> bool {
  if (!has(SHADOW)) { return false; }
  var found = false;
  for (var y = 0.0; y <= 1.0; y += 0.5) {
    for (var x = 0.0; x <= 1.0; x += 0.5) {
      let moments = shadowMoments(mix(low, high, vec2f(x, y)));
      found = found || moments.z * moments.z > (moments.w + 1e-5) * 0.004;
    }
  }
  return found;
}

// How dark the shadow is at a place: from 0 in the light to `frame.shadow` in full shadow.
fn shadowAt(place: vec3f) -> f32 {
  if (!has(SHADOW)) { return 0.0; }
  return shadowFrom(shadowMoments(place.xy), max(place.z, 0.0));
}

fn shadowFrom(moments: vec4f, height: f32) -> f32 {
  let above = max(moments.xz - height, vec2f());
  let spread = max(moments.yw - moments.xz * moments.xz, vec2f()) + above * above;
  // This bias ignores height differences of under about a texel, and the rounding errors of half floats.
  let bias = frame.shadowTexel * frame.shadowTexel + height * height * 0.004;
  let covered = above * above / (spread + bias);
  let distance = spread.y / max(above.y, 1e-6);
  let softness = 0.3 + 0.7 * saturate(distance * 22.0 - 0.3);
  return mix(covered.x, covered.y, softness) * frame.shadow;
}

fn darkened(color: vec4f, shade: f32) -> vec4f {
  return vec4f(color.rgb * (1.0 - shade), color.a);
}
