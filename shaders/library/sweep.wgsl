// When a block starts to move in a timed effect, from 0 for the first to 1 for the last. `sweep` is an index into
// `SWEEPS` in src/effects/effect.ts. `own` is the effect's own order, which `auto` uses. `origin` is where the pointer
// was.
fn swept(block: Block, pose: Pose, sweep: f32, origin: vec2f, own: f32) -> f32 {
  let reach = frame.here.reach;
  let outward = length(block.home.xy) / length(reach);
  var order = own;
  switch (u32(sweep)) {
    case 1u: { order = block.place.x; }
    case 2u: { order = 1.0 - block.place.x; }
    case 3u: { order = 1.0 - block.place.y; }
    case 4u: { order = block.place.y; }
    case 5u: { order = outward; }
    case 6u: { order = 1.0 - outward; }
    case 7u: { order = 1.0 - dot(pose.color.rgb, vec3f(0.3, 0.59, 0.11)) / max(pose.color.a, 1e-6); }
    case 8u: { order = grain(block).w; }
    case 9u: { order = distance(block.home.xy, origin) / length(reach + abs(origin)); }
    default: { return own; }
  }
  // A little randomness keeps the edge between moving and resting blocks from being a straight line.
  return saturate(order) * 0.92 + grain(block).w * 0.08;
}
