struct Uniforms {
  progress: f32,
  sweep: f32,
  originX: f32,
  originY: f32,
  // The seconds that the whole fall would take under `gravity`.
  fallSeconds: f32,
  strength: f32,
  stagger: f32,
  restitution: f32,
  sleepThreshold: f32,
  heapHeight: f32,
}

// The height at `time` of a block that was dropped from the height `drop`, including its bounces.
fn bouncingHeight(drop: f32, time: f32, uniforms: Uniforms) -> f32 {
  let g = uniforms.strength;
  let fall = sqrt(2.0 * drop / g);
  if (time <= fall) { return drop - 0.5 * g * time * time; }
  // Each bounce lasts `e` times as long as the one before, so a logarithm tells which one this is.
  let e = max(uniforms.restitution, 1e-3);
  let bouncing = 2.0 * fall * e / (1.0 - e);
  let left = fall + bouncing - time;
  if (left <= 0.0) { return 0.0; }
  let share = pow(e, floor(log(left / bouncing) / log(e)));
  let speed = g * fall * e * share;
  let t = bouncing * share - left;
  return max(speed * t - 0.5 * g * t * t, 0.0) * f32(speed >= uniforms.sleepThreshold);
}

// The same fall as in gravity.wgsl, but computed from the time alone, so that it can be scrubbed and reversed.
fn displace(block: Block, pose: Pose, uniforms: Uniforms) -> Pose {
  let order = swept(block, pose, uniforms.sweep, vec2f(uniforms.originX, uniforms.originY), releaseTime(block, 1.0));
  let time = max(uniforms.progress * uniforms.fallSeconds - order * uniforms.stagger, 0.0);
  let rest = heapOffset(block, uniforms.heapHeight);
  let phase = slideRate(uniforms.strength) * time;
  var offset = rest * (1.0 - (1.0 + phase) * exp(-phase));
  offset.y = rest.y + bouncingHeight(-rest.y, time, uniforms);
  return tumble(block, pose, offset, 1.0);
}
