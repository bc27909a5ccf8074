struct Uniforms {
  progress: f32,
  sweep: f32,
  originX: f32,
  originY: f32,
}

// Moves blocks to the next source, in a wave from the left. They rise, swing forward and back, and change colour
// quickly at the top of their arc. A slow change of colour would look like a plain cross-fade.
fn travel(block: Block, before: Pose, goal: Pose, uniforms: Uniforms) -> Pose {
  let randoms = grain(block);
  let order = swept(block, before, uniforms.sweep, vec2f(uniforms.originX, uniforms.originY), block.place.x * 0.65 + block.place.y * 0.25 + randoms.w * 0.1);
  let own = staggered(uniforms.progress, order, 0.6);
  let t = eased(own, smoothstep(0.0, 1.0, own));
  let changed = blend(before, goal, smoothstep(0.4, 0.6, t));
  var pose = blend(before, goal, t);
  pose.color = changed.color;
  pose.nextShare = changed.nextShare;
  let arc = 4.0 * t * (1.0 - t);
  let swing = vec3f(0.07 * sin(t * TAU), 0.05 * sin(block.place.x * 7.0 + block.place.y * 4.0), 0.16);
  pose.size *= 1.0 - 0.3 * arc;
  return tumble(block, pose, (swing + (randoms.xyz - 0.5) * vec3f(0.06, 0.06, 0.14)) * arc, 0.6);
}
