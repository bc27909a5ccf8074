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
// others, so they string out along the stream like smoke.
fn flow(block: Block, before: Motion) -> Motion {
  var motion = before;
  let stream = fieldAt(block.home + before.offset);
  let lightness = 0.25 + 1.75 * block.dice.w * block.dice.w * block.dice.w;
  motion.goal = stream.xyz * stream.w * lightness * frame.flow.strength * frame.flow.weight;
  motion.rate = mix(motion.rate, 6.0 / frame.flow.returnTime, frame.flow.weight);
  return motion;
}
