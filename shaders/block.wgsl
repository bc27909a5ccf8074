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
}

// Marks a slot that shares its cell with another, and so hides until it flies.
const SPARE = 0x80000000u;

fn cellOf(list: texture_2d<u32>, slot: vec2u) -> u32 {
  if (has(PAIRED)) {
    return word(list, slot.y * u32(frame.slots.x) + slot.x);
  }
  return slot.x | (slot.y << 16u);
}

fn cellIndex(source: Source, cell: u32) -> u32 {
  let place = unpackPlace(cell & ~SPARE);
  return place.y * u32(source.grid.x) + place.x;
}

fn spun(v: vec3f) -> vec3f {
  let c = cos(frame.spin);
  let s = sin(frame.spin);
  return vec3f(c * v.x + s * v.z, v.y, c * v.z - s * v.x);
}

fn homePose(source: Source, picture: texture_2d<f32>, surface: texture_2d<u32>, cell: u32) -> Pose {
  let place = unpackPlace(cell & ~SPARE);
  var pose: Pose;
  pose.color = cellColor(picture, source.key, vec2i(place));
  pose.size = source.cell * f32(cell < SPARE) * sign(pose.color.a);
  // Front faces lie in the plane z = 0.
  pose.center = vec3f(((vec2f(place) + 0.5) / source.grid * 2.0 - 1.0) * source.reach, source.cell.z * 0.5) * vec3f(1.0, -1.0, -1.0);
  if (has(MODEL)) {
    if (source.modelScale > 0.0) {
      // The high halves are the position, and the low halves the normal.
      let bits = bitcast<vec3i>(threeWords(surface, cellIndex(source, cell)));
      let normal = spun(vec3f(bits << vec3u(16u)) / (32767.0 * 65536.0));
      pose.center = spun(vec3f(bits >> vec3u(16u)) / 32768.0) * source.modelScale - normal * source.cell.z * 0.5;
      pose.facing = normalize(vec3f(1e-5 - normal.y, normal.x, 0.0)) * acos(clamp(normal.z, -1.0, 1.0));
      pose.solidity = 1.0;
    }
  }
  return pose;
}

fn blockAt(id: u32, home: vec3f) -> Block {
  return Block(id, home, saturate(home.xy / frame.here.reach * 0.5 + 0.5), random(id, 0u));
}

// Moves a block and turns it by as much, so that it is straight again exactly when it is back.
// It rolls the way it goes, like its neighbours; `chaos` adds a turn of its own.
fn tumble(block: Block, start: Pose, offset: vec3f, chaos: f32) -> Pose {
  var pose = start;
  let roll = vec3f(-offset.y, offset.x, 0.0) * 0.5;
  pose.center += offset;
  pose.turn += (roll + (block.dice.yzx * 2.0 - 1.0) * length(offset) * chaos) / (start.size.x * 3.0 + 0.03);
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
