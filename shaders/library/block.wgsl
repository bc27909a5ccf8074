// What an effect knows of a block.
struct Block {
  id: u32,
  home: vec3f,
  // 0 at the picture's bottom left, 1 at its top right.
  place: vec2f,
  dice: vec4f,
}

// What an effect may change.
struct Pose {
  center: vec3f,
  // Rotations are vectors: the axis, as long as the angle.
  turn: vec3f,
  facing: vec3f,
  size: vec3f,
  color: vec4f,
  // From 0, a flat cell of the picture, to 1, a whole cube.
  solidity: f32,
  // How much of the next source's picture is on the front and on the back.
  nextShare: vec2f,
}

// From 0 for blocks that read as cubes to 1 for those as fine as sand.
fn fineness() -> f32 {
  return frame.fineness;
}

// The block's dice. On a fine grid neighbours roll nearly the same, so that they move as cloth and not as noise.
fn grain(block: Block) -> vec4f {
  let at = block.home.xy * 38.0;
  let swell = sin(at.xyxy * vec4f(1.0, 1.1, 0.7, 0.8) + 1.4 * sin(at.yxyx * vec4f(0.8, 0.7, 1.2, 0.9) + vec4f(0.0, 2.0, 4.0, 1.0)));
  // A few strays make it sand.
  return mix(block.dice, 0.5 + 0.32 * swell, select(0.9, 0.2, fract(block.dice.x * 97.0) < 0.05) * fineness());
}

// Moves a block and turns it by as much, so that it is straight again exactly when it is back.
// It rolls the way it goes, like its neighbours; `chaos` adds a turn of its own.
fn tumble(block: Block, start: Pose, offset: vec3f, chaos: f32) -> Pose {
  var pose = start;
  let roll = vec3f(-offset.y, offset.x, 0.0) * 0.5;
  pose.center += offset;
  pose.turn += (roll + (grain(block).yzx * 2.0 - 1.0) * length(offset) * chaos) / (start.size.x * 3.0 + 0.03);
  // Pieces swell as they part, fine ones most, or the page would show between them like salt.
  if (has(PHOTO)) { pose.size *= 1.0 + (0.14 + 0.66 * fineness()) * saturate(length(offset) * 90.0); }
  return pose;
}

fn blend(a: Pose, b: Pose, t: f32) -> Pose {
  return Pose(
    mix(a.center, b.center, t),
    mix(a.turn, b.turn, t),
    mix(a.facing, b.facing, t),
    mix(a.size, b.size, t),
    mix(a.color, b.color, t),
    mix(a.solidity, b.solidity, t),
    mix(a.nextShare, b.nextShare, t),
  );
}

// A block's own progress, when blocks set off in `order` over the first `share` of a step.
fn staggered(progress: f32, order: f32, share: f32) -> f32 {
  let spread = min(share, 0.999);
  return saturate((progress - order * spread) / (1.0 - spread));
}

fn eased(t: f32, own: f32) -> f32 {
  return mix(t, own, frame.ownEasing);
}

// Translated effects call these for their variables' first values.
fn emptyBlock() -> Block { return Block(); }
fn emptyPose() -> Pose { return Pose(); }
fn emptyMotion() -> Motion { return Motion(); }
