struct Uniforms {
  now: f32,
  // For each square of the mask in src/erase/mask.ts: the time at which it was knocked out, or 0.
  times: f32,
}

// These must be as in src/erase/.
const MASK_SIDE = 128.0;
const FLIGHT_SECONDS = 0.9;

// A block that is knocked out jumps toward the viewer, and then falls and shrinks away.
fn displace(block: Block, before: Pose, uniforms: Uniforms) -> Pose {
  let square = min(floor(block.place * MASK_SIDE), vec2f(MASK_SIDE - 1.0));
  let knocked = dataAt(uniforms.times, u32(square.y * MASK_SIDE + square.x));
  if (knocked == 0.0 || knocked > uniforms.now) { return before; }
  let t = saturate((uniforms.now - knocked) / FLIGHT_SECONDS);
  let jump = (block.dice.xyz - vec3f(0.5, 0.1, -0.4)) * vec3f(0.4, 0.3, 0.25);
  var pose = tumble(block, before, jump * t * (2.0 - t) - vec3f(0.0, 0.45 * t * t, 0.0), 1.0);
  pose.size *= 1.0 - smoothstep(0.35, 0.65 + 0.35 * block.dice.w, t);
  return pose;
}
