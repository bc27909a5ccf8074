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

// The floor slopes toward the viewer by this much, or less under a low picture. A level one would be seen almost edge on.
const FLOOR_SLOPE = 0.2;

// Moves blocks from a disc on the floor to their homes. The lowest go first, so that the picture rises
// from the disc while the others still lie there.
fn travel(block: Block, before: Pose, home: Pose, uniforms: Uniforms) -> Pose {
  let order = swept(block, home, uniforms.sweep, vec2f(uniforms.originX, uniforms.originY), block.place.y * 0.85 + block.dice.w * 0.15);
  let t = staggered(uniforms.progress, order, uniforms.variance);
  var start = before;
  if (uniforms.opening > 0.0) {
    let spot = vec2f(cos(block.dice.x * TAU), sin(block.dice.x * TAU)) * sqrt(block.dice.y) * uniforms.radius;
    // The picture stands in the middle of the disc. The blocks that go first lie on top.
    let ground = (0.2 - 0.1 * order - spot.y) * min(FLOOR_SLOPE, frame.here.reach.y * 0.6) - frame.here.reach.y;
    start = tumble(block, home, vec3f(spot.x, ground, spot.y * 0.15 + 0.02) - block.home, 0.6);
  }
  let way = eased(t, smoothstep(0.0, 1.0, t));
  var pose = blend(start, home, way);
  // They pass behind what is built, or they would hide it.
  pose.center.z -= 0.3 * sqrt(way) * (1.0 - way) * uniforms.opening;
  return pose;
}
