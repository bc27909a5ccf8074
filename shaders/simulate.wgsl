// A block's motion is stored in 16 bytes of fixed point: 22 bits for each axis of the offset (±4), and 20 for each axis
// of the velocity (±16). The velocity is stored as its square root, which keeps small values precise. Otherwise a slow
// block would stop before it is home.
const VELOCITY_STEPS = 131072.0;

// Until a block has moved, the texture is a single blank texel.
fn storedBits(slot: vec2u) -> vec4u {
  return textureLoad(states, min(slot, textureDimensions(states) - 1u), 0);
}

fn storedOffset(slot: vec2u) -> vec3f {
  return vec3f(bitcast<vec3i>(storedBits(slot).xyz) >> vec3u(10u)) * (storedUnit() / OFFSET_STEPS);
}

fn storedMotion(slot: vec2u) -> Motion {
  let bits = storedBits(slot);
  let low = (vec3u(bits.w) >> vec3u(0u, 10u, 20u)) & vec3u(1023u);
  var motion: Motion;
  motion.offset = storedOffset(slot);
  let root = vec3f(bitcast<vec3i>((bits.xyz << vec3u(22u)) | (low << vec3u(12u))) >> vec3u(12u)) / VELOCITY_STEPS;
  motion.velocity = root * abs(root) * storedUnit();
  return motion;
}

fn fixedPoint(v: vec3f, steps: f32) -> vec3u {
  return bitcast<vec3u>(vec3i(round(clamp(v, vec3f(-3.99), vec3f(3.99)) * steps)));
}

fn packMotion(motion: Motion) -> vec4u {
  let velocity = fixedPoint(sign(motion.velocity) * sqrt(abs(motion.velocity) / storedUnit()), VELOCITY_STEPS);
  let low = (velocity & vec3u(1023u)) << vec3u(0u, 10u, 20u);
  let high = (velocity >> vec3u(10u)) & vec3u(1023u);
  return vec4u((fixedPoint(motion.offset / storedUnit(), OFFSET_STEPS) << vec3u(10u)) | high, low.x | low.y | low.z);
}

// When the grid changes, each new slot copies the motion of the old slot that was in its place.
fn inheritedMotion(slot: vec2u) -> vec4u {
  var old = vec2u((vec2f(slot) + 0.5) / frame.slots * vec2f(textureDimensions(states)));
  if (has(PAIRED)) { old = unpackPlace(cellOf(pairs, slot) & ~SPARE); }
  return packMotion(storedMotion(old));
}

fn nextMotion(slot: vec2u) -> vec4u {
  if (has(INHERIT)) { return inheritedMotion(slot); }
  var block = liveBlock(slot, timedPose(slot));
  if (has(OFFSETS)) { block.home += givenOffset(slot); }
  var motion = storedMotion(slot);
  motion.rate = frame.returnRate;
  return packMotion(forceEffects(block, motion));
}

// Computes one texel of the vector field. The 3D field is stored in a 2D texture, with its slices one below the other.
fn voxel(texel: vec2u) -> vec4u {
  let size = u32(frame.fieldSize);
  let index = vec3f(vec3u(texel.x, texel.y % size, texel.y / size));
  return bitcast<vec4u>(effectField((index / f32(size - 1u) - 0.5) * FIELD_SIDE));
}
