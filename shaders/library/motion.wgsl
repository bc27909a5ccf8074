// What a force knows and changes. Only the offset from home and the velocity are stored between steps.
struct Motion {
  offset: vec3f,
  velocity: vec3f,
  // A spring pulls the offset to the goal; its rate is in radians a second.
  goal: vec3f,
  rate: f32,
  // How high a block that has no spring is tossed.
  lift: f32,
}

// Offsets are stored in steps of one over this.
const OFFSET_STEPS = 524288.0;

// Where forces should take a block to be. One on a spring is pushed from where it is headed, so that it holds still.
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
