struct Uniforms {
  weight: f32,
  // The noise's third coordinate, wrapped at 192.
  phase: f32,
  scale: f32,
  strength: f32,
  returnTime: f32,
}

// Returns the field's direction (xyz) and strength (w) at a place. The picture stays recognisable where the strength is
// low.
fn fillField(place: vec3f, uniforms: Uniforms) -> vec4f {
  let at = place / uniforms.scale;
  let heading = 0.6 + simplex(vec3f(at.xy, uniforms.phase), 2u) * 4.0;
  let rise = 0.3 + simplex(vec3f(at.xz, uniforms.phase), 3u);
  let gust = saturate(0.58 + 0.9 * simplex(vec3f(at.yx * 1.1 + 0.37, uniforms.phase), 4u));
  let power = 0.04 + 0.96 * gust * gust * gust;
  return vec4f(vec2f(cos(heading), sin(heading)) * cos(rise), sin(rise), power);
}

// Blocks drift with the field at their position, and a spring pulls them home. Some blocks respond more than others, so
// they spread out like smoke where the field is strong, and move together where it is weak.
fn push(block: Block, before: Motion, uniforms: Uniforms) -> Motion {
  var motion = before;
  let stream = fieldAt(block.home + before.offset);
  let lightness = 1.0 + stream.w * (2.4 * block.dice.w * block.dice.w - 0.5);
  motion.goal = stream.xyz * stream.w * lightness * uniforms.strength * uniforms.weight;
  motion.rate = mix(motion.rate, 6.0 / uniforms.returnTime, uniforms.weight);
  return motion;
}
