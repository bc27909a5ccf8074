struct Uniforms {
  // The time since the effect began.
  seconds: f32,
  strength: f32,
  stagger: f32,
  restitution: f32,
  sleepThreshold: f32,
  heapHeight: f32,
}

// Falls and bounces are solved exactly within a step, so the step's length changes nothing.
fn integrate(block: Block, before: Motion, uniforms: Uniforms) -> Motion {
  var left = clamp(uniforms.seconds - releaseTime(block, uniforms.stagger), 0.0, frame.seconds);
  let rest = heapOffset(block, uniforms.heapHeight);
  let g = uniforms.strength;

  var sliding = before;
  sliding.goal += rest;
  sliding.rate = slideRate(uniforms.strength);
  var motion = spring(sliding, left);

  var height = max(before.offset.y - rest.y, 0.0);
  var speed = before.velocity.y;
  if (before.lift > 0.0) { speed = max(speed, sqrt(2.0 * g * before.lift)); }
  for (var bounces = 0; bounces < 4; bounces++) {
    let impact = sqrt(speed * speed + 2.0 * g * height);
    let landing = (speed + impact) / g;
    // A block that has stopped bouncing stays where it is. The tolerance allows for the rounding of stored offsets.
    if (speed == 0.0 && height < 2.0 * storedUnit() / OFFSET_STEPS) { break; }
    if (landing > left) {
      height += (speed - 0.5 * g * left) * left;
      speed -= g * left;
      break;
    }
    left -= landing;
    height = 0.0;
    speed = impact * uniforms.restitution;
    speed *= f32(speed >= uniforms.sleepThreshold);
  }
  motion.offset.y = rest.y + height;
  motion.velocity.y = speed;
  return motion;
}
