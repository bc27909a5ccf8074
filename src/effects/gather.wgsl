struct Uniforms {
  progress: f32,
  sweep: f32,
  originX: f32,
  originY: f32,
  // This is 1 if the effect is first in the timeline. No earlier effect has moved the blocks then, so it puts them on
  // the floor itself.
  opening: f32,
  radius: f32,
  variance: f32,
}

// Moves blocks in straight lines from a disc on the floor to their homes. All start together, and the slowest arrive at
// the end.
fn travel(block: Block, before: Pose, home: Pose, uniforms: Uniforms) -> Pose {
  let speed = 1.0 - swept(block, home, uniforms.sweep, vec2f(uniforms.originX, uniforms.originY), 1.0 - block.dice.w);
  let t = saturate(uniforms.progress / max(1.0 - uniforms.variance * speed, 1e-6));
  var start = before;
  if (uniforms.opening > 0.0) {
    let spot = vec2f(cos(block.dice.x * TAU), sin(block.dice.x * TAU)) * sqrt(block.dice.y) * uniforms.radius;
    let ground = frame.here.cell.y * 0.5 - frame.here.reach.y;
    start = tumble(block, home, vec3f(spot.x, ground, spot.y) - block.home, 0.6);
  }
  return blend(start, home, eased(t, smoothstep(0.0, 1.0, t)));
}
