// The facts about a block that an effect can read. Distances in all shaders are fractions of the picture's longer side,
// measured from its middle.
struct Block {
  id: u32,
  // Where the block rests when nothing moves it.
  home: vec3f,
  // The home as a share of the picture: 0 at the bottom left, and 1 at the top right.
  place: vec2f,
  // Four random numbers from 0 to 1. They depend only on `id` and the seed, so they are the same in every frame.
  dice: vec4f,
  // 1 for the second block that each cell has while an effect gives off copies.
  isCopy: f32,
}

// Where a block is and how it looks. An effect receives a pose and returns a changed one.
struct Pose {
  center: vec3f,
  // A rotation is a vector along its axis, whose length is the angle in radians. `turn` is the rotation that effects
  // add, and `facing` is the one that the block has at home on a model.
  turn: vec3f,
  facing: vec3f,
  size: vec3f,
  color: vec4f,
  // How thick the block is: 0 for a flat cell of the picture, and 1 for a whole cube.
  solidity: f32,
  // How much of the next source's picture is on the front and on the back.
  nextShare: vec2f,
}

// How fine the grid is: 0 if blocks are large enough to look like cubes, and 1 if they look like sand.
fn fineness() -> f32 {
  return frame.fineness;
}

// Four random numbers for a block. On a fine grid, neighbours get nearly the same numbers, so that they move together
// like cloth. Independent numbers would look like noise there.
fn grain(block: Block) -> vec4f {
  let at = block.home.xy * 38.0;
  let swell = sin(at.xyxy * vec4f(1.0, 1.1, 0.7, 0.8) + 1.4 * sin(at.yxyx * vec4f(0.8, 0.7, 1.2, 0.9) + vec4f(0.0, 2.0, 4.0, 1.0)));
  // One block in twenty keeps mostly its own numbers, which makes the motion look grainy.
  return mix(block.dice, 0.5 + 0.32 * swell, select(0.9, 0.2, fract(block.dice.x * 97.0) < 0.05) * fineness());
}

// Moves a block, and rotates it in proportion to the distance, so that it is upright again exactly when it is back
// home. It rolls in the direction of its move. `chaos` adds a random rotation.
fn tumble(block: Block, start: Pose, offset: vec3f, chaos: f32) -> Pose {
  var pose = start;
  let roll = vec3f(-offset.y, offset.x, 0.0) * 0.5;
  pose.center += offset;
  pose.turn += (roll + (grain(block).yzx * 2.0 - 1.0) * length(offset) * chaos) / (start.size.x * 3.0 + 0.03);
  // A photo's blocks grow as they separate, and small ones grow most. Otherwise the page would show between them as
  // bright dots.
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

// The progress of one block, from 0 to 1, when blocks start one after another. They start in `order`, which runs from 0
// to 1, during the first `share` of the effect's time.
fn staggered(progress: f32, order: f32, share: f32) -> f32 {
  let spread = min(share, 0.999);
  return saturate((progress - order * spread) / (1.0 - spread));
}

// Returns the effect's own eased progress, `own`, unless the page has set `easing`. In that case `t` is eased already.
fn eased(t: f32, own: f32) -> f32 {
  return mix(t, own, frame.ownEasing);
}

// An effect's GLSL calls these to initialise its variables, so that it still compiles after a struct has gained a
// member.
fn emptyBlock() -> Block { return Block(); }
fn emptyPose() -> Pose { return Pose(); }
fn emptyMotion() -> Motion { return Motion(); }
