struct Uniforms {
  progress: f32,
  sweep: f32,
  originX: f32,
  originY: f32,
}

// In a slanted wave from the left, blocks rise, roll half a turn the way that the wave goes, and sink back.
fn travel(block: Block, before: Pose, goal: Pose, uniforms: Uniforms) -> Pose {
  if (isUnchanged(before, goal)) { return blend(before, goal, uniforms.progress); }
  let place = placeInChange(block);
  let slanted = place.x * 0.72 + (1.0 - place.y) * 0.22 + grain(block).w * 0.06;
  let order = swept(block, before, uniforms.sweep, vec2f(uniforms.originX, uniforms.originY), slanted);
  let own = staggered(uniforms.progress, order, 0.7);
  let t = eased(own, smoothstep(0.0, 1.0, own));
  var pose = blend(before, goal, t);
  // A block changes to the next picture while its edge faces the viewer. Half a turn is then subtracted, so that it
  // ends unrotated.
  let shown = blend(before, goal, smoothstep(0.38, 0.62, t));
  pose.color = shown.color;
  pose.nextShare = shown.nextShare;
  let way = select(1.0, -1.0, uniforms.sweep == 2.0 || uniforms.sweep == 4.0);
  let axis = select(vec3f(0.0, way, 0.0), vec3f(way, 0.0, 0.0), uniforms.sweep == 3.0 || uniforms.sweep == 4.0);
  pose.turn += axis * (t - step(0.5, t)) * TAU * 0.5;
  pose.center.z += 4.0 * t * (1.0 - t) * (0.035 * changeSize() + frame.here.cell.z);
  return pose;
}
