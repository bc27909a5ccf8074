// Where the timeline puts a block. Departures add up; an arrival takes over from where they left it.
fn timedPose(slot: vec2u) -> Pose {
  let cell = cellOf(pairs, slot);
  let home = homePose(frame.here, colors, points, cell);
  let block = blockAt(cellIndex(frame.here, cell), home.center);
  var pose = home;
  if (has(COLLAPSE) && frame.collapse.progress > 0.0) { pose = collapse(block, pose); }
  if (has(DISSOLVE) && frame.dissolve.progress > 0.0) { pose = dissolve(block, pose); }
  if (has(ASSEMBLE)) { pose = assemble(block, pose, home); }
  if (has(GATHER)) { pose = gather(block, pose, home); }
  if (has(MORPH) && frame.morph.progress > 0.0) {
    pose = morph(block, pose, homePose(frame.next, nextColors, nextPoints, cellOf(nextPairs, slot)));
  }
  return pose;
}

// Live effects take the timeline's position for home, and keep their dice when the source changes.
fn liveBlock(slot: vec2u, pose: Pose) -> Block {
  return blockAt(slot.y * u32(frame.slots.x) + slot.x, pose.center);
}

fn poseOf(slot: vec2u) -> Pose {
  var pose = timedPose(slot);
  let block = liveBlock(slot, pose);
  if (has(WAVE)) { pose = wave(block, pose); }
  if (has(SPRAY)) { pose = spray(block, pose); }
  if (has(STATE)) { pose = tumble(block, pose, storedMotion(slot).offset, mix(1.0, 0.25, frame.flow.weight)); }
  if (has(OFFSETS)) {
    let offset = triple(offsets, cellIndex(frame.here, cellOf(pairs, slot)));
    pose.center += offset;
    pose.solidity += length(offset) / frame.here.cell.z;
  }
  return pose;
}
