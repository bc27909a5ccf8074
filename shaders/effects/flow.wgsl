struct Flow {
  weight: f32,
  // The noise's third coordinate, wrapped at 192.
  time: f32,
  resolution: f32,
  scale: f32,
  strength: f32,
  returnTime: f32,
}

// Blocks drift with the field where they are, and a spring draws them home. Some are lighter than
// others, so where the stream is strong they string out like smoke, and where it is weak they ripple as one.
fn flow(block: Block, before: Motion) -> Motion {
  var motion = before;
  let stream = fieldAt(block.home + before.offset);
  let lightness = 1.0 + stream.w * (2.4 * block.dice.w * block.dice.w - 0.5);
  motion.goal = stream.xyz * stream.w * lightness * frame.flow.strength * frame.flow.weight;
  motion.rate = mix(motion.rate, 6.0 / frame.flow.returnTime, frame.flow.weight);
  return motion;
}
