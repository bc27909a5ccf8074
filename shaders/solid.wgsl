// A posed block in view space. This is all that drawing knows.
struct Solid {
  center: vec3f,
  axes: mat3x3f,
  // Half its edges.
  extent: vec3f,
  color: vec4f,
  // 0 at home, 1 in full tumble.
  looseness: f32,
  // 0 for a flat cell of the picture, 1 for a whole cube.
  solidity: f32,
  // 1 if its effect keeps it flush with its neighbours while it leans, as in a wave.
  flushness: f32,
  nextShare: f32,
  piece: Piece,
}

fn rotation(turn: vec3f) -> mat3x3f {
  let angle = length(turn);
  let axis = turn / max(angle, 1e-9);
  let c = cos(angle);
  let s = axis * sin(angle);
  let k = axis * (1.0 - c);
  return mat3x3f(axis * k.x + vec3f(c, s.z, -s.y), axis * k.y + vec3f(-s.z, c, s.x), axis * k.z + vec3f(s.y, -s.x, c));
}

fn solidOf(slot: vec2u) -> Solid {
  var solid: Solid;
  if (any(vec2f(slot) >= frame.slots)) { return solid; }
  if (has(PHOTO) && frame.backdrop > 0.0 && !isStirred(slot)) { return solid; }
  let pose = poseOf(slot);
  let angle = length(pose.turn);
  solid.looseness = saturate(angle);

  // Blocks aren't sorted, so they can't blend. A tumbling one trades its transparency for size.
  let alpha = max(pose.color.a, 1e-6);
  let opacity = mix(alpha, 1.0, smoothstep(0.7, 1.4, angle));
  solid.color = pose.color * opacity / alpha;
  var size = pose.size * sqrt(alpha / opacity);
  if (has(PHOTO)) {
    solid.piece = pieceOf(slot, pose, angle);
    solid.color = pose.color / solid.piece.cover;
    size = pose.size * mix(1.0, sqrt(solid.piece.cover), solid.piece.fill);
  }
  solid.flushness = saturate(frame.solidity + pose.solidity);
  solid.nextShare = pose.nextShare.x;

  // A gap between small blocks would only make moiré.
  size *= 1.0 - frame.gap * smoothstep(4.0, 9.0, pose.size.x * frame.zoom);

  var axes = rotation(pose.turn);
  if (has(MODEL)) { axes = axes * rotation(pose.facing); }
  solid.axes = mat3x3f(frame.view[0].xyz, frame.view[1].xyz, frame.view[2].xyz) * axes;

  // At home a block has no thickness, so the picture shows no side faces. Its front stays put.
  let relief = reliefOf(slot, pose);
  solid.solidity = saturate(frame.solidity + pose.solidity + angle * 6.0);
  var body = size.z;
  if (has(CUTOUT)) {
    // A cut-out sheet that only leans is thin, or the sides of its cells would stick out of its outline as burrs.
    let sheetness = saturate(pose.solidity) * saturate(angle * 12.0) * (1.0 - solid.piece.fill) * (1.0 - frame.solidity);
    body -= min(body, frame.here.cell.z) * sheetness * 0.95;
  }
  let thickness = body * frame.thickness * solid.solidity + relief * (1.0 - solid.looseness) * sign(size.z);
  let front = pose.size.z * 0.5 - (pose.size.z - size.z * frame.thickness) * 0.5 * solid.looseness;
  let center = pose.center + vec3f(0.0, 0.0, relief) + axes[2] * (front - thickness * 0.5);
  solid.extent = vec3f(size.xy, thickness) * 0.5;
  solid.center = viewed(center, length(solid.extent));

  // Blocks shrink away in the bleed, so that the canvas has no visible edge.
  let outside = abs(solid.center.xy) * frame.zoom / farness(solid.center) - frame.box * 0.5;
  let bleed = (frame.canvas.x - frame.box.x) * 0.5;
  if (bleed > 0.0) {
    solid.extent *= 1.0 - smoothstep(0.45, 1.0, max(outside.x, outside.y) / bleed);
  }
  // A hundredth of a pixel closes the cracks that rounding leaves between neighbours.
  solid.extent += vec3f(0.01, 0.01, 0.0) / frame.zoom * sign(solid.extent.x);
  return solid;
}

// 1 once a block has turned too far to lie flush with its neighbours.
fn partedness(solid: Solid) -> f32 {
  return smoothstep(0.7, 1.0, solid.looseness);
}

fn sidesToward(eye: vec3f) -> vec3f {
  return select(vec3f(-1.0), vec3f(1.0), eye >= vec3f());
}

// An index's low three bits name a corner.
fn cubeCorner(index: u32) -> vec3f {
  return vec3f((vec3u(index) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) * 2.0 - 1.0;
}

// How far a point is outside each of the six sides of a box's outline. All are along the box's own axes,
// mirrored so that the eye has no negative part.
fn outsideOutline(point: vec3f, extent: vec3f, eye: vec3f) -> mat2x3f {
  let near = max(eye - extent, vec3f());
  let far = eye + extent + 1e-6;
  let past = point - extent;
  let before = point + extent;
  return mat2x3f(
    (far.yzx * past - near * before.yzx) * inverseSqrt(far.yzx * far.yzx + near * near),
    (far.zxy * past - near * before.zxy) * inverseSqrt(far.zxy * far.zxy + near * near),
  );
}

fn farthest(a: vec3f, b: vec3f) -> f32 {
  let both = max(a, b);
  return max(both.x, max(both.y, both.z));
}

// Mirrored so that the faces at +x, +y and +z are the three that the eye can see.
fn mirrored(solid: Solid) -> mat3x3f {
  let side = sidesToward((EYE - solid.center) * solid.axes);
  return mat3x3f(solid.axes[0] * side.x, solid.axes[1] * side.y, solid.axes[2] * side.z);
}

// The normals that those faces are lit by, as their x, y and z. Until a block comes loose, a narrow side
// is lit as the front: it only peeps out between neighbours, which would make specks and moiré.
fn litNormals(solid: Solid, axes: mat3x3f) -> mat3x3f {
  let pixels = (EYE - solid.center) * axes * solid.extent.z * frame.zoom;
  let own = max(smoothstep(vec3f(1.5), vec3f(4.0), pixels), vec3f(partedness(solid)));
  return transpose(mat3x3f(mix(axes[2], axes[0], own.x), mix(axes[2], axes[1], own.y), axes[2]));
}

fn frontOf(solid: Solid) -> f32 {
  return solid.center.z + solid.extent.z;
}

// In pixels from the canvas's top left.
fn onCanvas(point: vec3f) -> vec2f {
  return point.xy * vec2f(frame.zoom, -frame.zoom) / farness(point) + frame.canvas * 0.5;
}

// A small block has one shade, that of the middle of its front.
fn shadeOn(solid: Solid) -> f32 {
  return shadeAt(shadePlace(solid.center + mirrored(solid)[2] * solid.extent.z));
}
