struct Uniforms {
  progress: f32,
  sweep: f32,
  originX: f32,
  originY: f32,
  // This is 1 if the effect is first in the timeline. No earlier effect has moved the blocks then, so it scatters them
  // itself.
  opening: f32,
  spread: f32,
  stagger: f32,
}

// Moves blocks from scattered places to their homes, starting at the bottom of the picture.
fn travel(block: Block, before: Pose, home: Pose, uniforms: Uniforms) -> Pose {
  let order = swept(block, home, uniforms.sweep, vec2f(uniforms.originX, uniforms.originY), block.place.y * 0.8 + block.dice.w * 0.2);
  let t = staggered(uniforms.progress, order, uniforms.stagger);
  var start = before;
  if (uniforms.opening > 0.0) {
    let scatter = (block.dice.xyz * 2.0 - 1.0) * vec3f(0.6, 0.6, 1.0) + vec3f(0.0, 0.3, 0.4);
    start = tumble(block, home, scatter * uniforms.spread, 0.7);
    // Blocks grow as they come, or they would hide the picture that they are building.
    start.size *= mix(0.2 + 0.8 * pow(block.dice.w + 0.001, 4.0), 1.0, t);
  }
  return blend(start, home, eased(t, smoothstep(0.0, 1.0, 1.0 - (1.0 - t) * (1.0 - t))));
}
