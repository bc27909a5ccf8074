struct Uniforms {
  progress: f32,
  sweep: f32,
  originX: f32,
  originY: f32,
}

// Moves blocks to the next source, in a wave from the left. They rise, swing forward and back, and change colour
// quickly at the top of their arc. A slow change of colour would look like a plain cross-fade.
fn travel(block: Block, before: Pose, goal: Pose, uniforms: Uniforms) -> Pose {
  if (isUnchanged(before, goal)) { return blend(before, goal, uniforms.progress); }
  let randoms = grain(block);
  let place = placeInChange(block);
  let order = swept(block, before, uniforms.sweep, vec2f(uniforms.originX, uniforms.originY), place.x * 0.65 + place.y * 0.25 + randoms.w * 0.1);
  let own = staggered(uniforms.progress, order, 0.6);
  let t = eased(own, smoothstep(0.0, 1.0, own));
  let changed = blend(before, goal, smoothstep(0.4, 0.6, t));
  var pose = blend(before, goal, t);
  pose.color = changed.color;
  pose.nextShare = changed.nextShare;
  let arc = 4.0 * t * (1.0 - t);
  var swing = vec3f(0.07 * sin(t * TAU) * changeSize(), 0.05 * sin(place.x * 7.0 + place.y * 4.0), 0.16) + (randoms.xyz - 0.5) * vec3f(0.06, 0.06, 0.14);
  // Where one block splits into several, they are soon full size, and each goes its own way. So do those that merge.
  if (before.size.x == 0.0 || goal.size.x == 0.0) {
    let whole = blend(before, goal, f32(before.size.x == 0.0));
    pose.size = whole.size * saturate(pose.size.x / max(whole.size.x, 1e-6) * 4.0);
    swing += sin(whole.center.xyx * 411.0 + whole.center.yxy * vec3f(293.0, 171.0, 613.0)) * whole.size.x;
  }
  pose.size *= 1.0 - 0.3 * arc;
  return tumble(block, pose, swing * arc * changeSize(), 0.6);
}
