// The motion of a block, which a force reads and changes. Only the offset from home and the velocity are stored between
// steps.
struct Motion {
  offset: vec3f,
  velocity: vec3f,
  // A spring pulls the offset to the goal; its rate is in radians a second.
  goal: vec3f,
  rate: f32,
  // How high to toss the block, if it is falling freely and has no spring.
  lift: f32,
}

// Offsets are stored in fixed point, with this many steps in one `storedUnit()`.
const OFFSET_STEPS = 524288.0;

// Motion is stored in this many scene units. Where blocks may cross the page the eye is farther away, and they need as
// much more range.
fn storedUnit() -> f32 {
  return frame.eye.z / EYE_DISTANCE;
}

// The position at which a force should measure a block. For a block on a spring, this is the spring's goal. Its current
// position would feed back into the force, and make it oscillate.
fn restingPlace(block: Block, motion: Motion) -> vec3f {
  return block.home + select(motion.goal, motion.offset, has(FREE));
}

// A critically damped spring, solved exactly, so that the frame rate changes nothing.
fn spring(start: Motion, seconds: f32) -> Motion {
  var motion = start;
  let gap = start.offset - start.goal;
  let drive = (start.velocity + gap * start.rate) * seconds;
  let decay = exp(-start.rate * seconds);
  motion.offset = start.goal + (gap + drive) * decay;
  motion.velocity = (start.velocity - drive * start.rate) * decay;
  return motion;
}
