struct Gravity {
  // Seconds since the effect began, which stop counting once all blocks have let go.
  clock: f32,
  strength: f32,
  stagger: f32,
  restitution: f32,
  sleepThreshold: f32,
  heapHeight: f32,
}

// Falls and bounces are solved exactly within a step, so the step's length changes nothing.
fn gravity(block: Block, before: Motion) -> Motion {
  var left = clamp(frame.gravity.clock - releaseTime(block), 0.0, frame.seconds);
  let rest = heapOffset(block);
  let g = frame.gravity.strength;

  var sliding = before;
  sliding.goal += rest;
  sliding.rate = slideRate();
  var motion = spring(sliding, left);

  var height = max(before.offset.y - rest.y, 0.0);
  var speed = before.velocity.y;
  if (before.lift > 0.0) { speed = max(speed, sqrt(2.0 * g * before.lift)); }
  for (var bounces = 0; bounces < 4; bounces++) {
    let impact = sqrt(speed * speed + 2.0 * g * height);
    let landing = (speed + impact) / g;
    // A sleeping block lies within rounding of its place.
    if (speed == 0.0 && height < 2.0 / OFFSET_STEPS) { break; }
    if (landing > left) {
      height += (speed - 0.5 * g * left) * left;
      speed -= g * left;
      break;
    }
    left -= landing;
    height = 0.0;
    speed = impact * frame.gravity.restitution;
    speed *= f32(speed >= frame.gravity.sleepThreshold);
  }
  motion.offset.y = rest.y + height;
  motion.velocity.y = speed;
  return motion;
}
