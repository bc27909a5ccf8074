// The pose of a block after the timed effects. Effects that move blocks away add up. An effect that brings them home
// starts from the result.
fn timedPose(slot: vec2u) -> Pose {
  let cell = cellOf(pairs, slot);
  let home = homePose(frame.here, colors, points, cell);
  let block = blockAt(cellIndex(frame.here, cell), home.center);
  var next = home;
  if (has(PAIRED)) { next = homePose(frame.next, nextColors, nextPoints, cellOf(nextPairs, slot)); }
  next.nextShare = vec2f(f32(has(PAIRED)));
  return timedEffects(block, home, next);
}

// The block as continuous effects and forces see it. Its home is wherever the timed effects have put it. Its random
// numbers depend on the slot and not on the cell, so they stay the same when the source changes.
fn liveBlock(slot: vec2u, pose: Pose) -> Block {
  return blockAt(slot.y * u32(frame.slots.x) + slot.x, pose.center);
}

// What the page has given the block with `setOffsets()`.
fn givenOffset(slot: vec2u) -> vec3f {
  return triple(offsets, cellIndex(frame.here, cellOf(pairs, slot)));
}

fn poseOf(slot: vec2u, isCopy: bool) -> Pose {
  var pose = timedPose(slot);
  var block = liveBlock(slot, pose);
  block.isCopy = f32(isCopy);
  pose = liveEffects(block, pose);
  if (has(STATE)) {
    let offset = storedOffset(slot);
    // A block that has grown into a pillar becomes a cube again as it is thrown, or it would fly as a stick.
    pose.size.z -= max(pose.size.z - pose.size.x, 0.0) * saturate(length(offset) * 60.0);
    pose = tumble(block, pose, offset, frame.chaos);
  }
  if (has(OFFSETS)) {
    let offset = givenOffset(slot);
    pose.center += offset;
    pose.solidity += length(offset) / frame.here.cell.z;
  }
  return pose;
}
