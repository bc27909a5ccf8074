// For effects that change the source. With these, only the part that differs moves, as one digit of a clock does.

fn isUnchanged(before: Pose, goal: Pose) -> bool {
  return frame.keepsSame > 0.0 && all(before.color == goal.color) && distance(before.center, goal.center) < 1e-6;
}

// As `block.place`, but within the part that differs.
fn placeInChange(block: Block) -> vec2f {
  return saturate((block.place - frame.changed.xy) / frame.changed.zw);
}

// The longer side of that part, as a share of the picture's.
fn changeSize() -> f32 {
  let sides = frame.changed.zw * frame.here.reach;
  return max(sides.x, sides.y) / max(frame.here.reach.x, frame.here.reach.y);
}
