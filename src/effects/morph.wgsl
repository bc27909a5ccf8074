struct Uniforms {
  progress: f32,
}

// To the next source, in a wave from the left, on an arc toward the viewer.
fn travel(block: Block, before: Pose, goal: Pose, uniforms: Uniforms) -> Pose {
  let own = staggered(uniforms.progress, block.place.x * 0.6 + block.place.y * 0.25 + block.dice.w * 0.15, 0.45);
  let t = eased(own, smoothstep(0.0, 1.0, own));
  let arc = 4.0 * t * (1.0 - t);
  let sway = vec3f(sin(block.place.y * 5.0 + t * 3.0), cos(block.place.x * 6.0 + t * 3.0), 4.0) * 0.035;
  return tumble(block, blend(before, goal, t), (sway + (block.dice.xyz - 0.5) * vec3f(0.02, 0.02, 0.1)) * arc * arc, 1.0);
}
