// A block after all effects, as a box in view space. The drawing passes read nothing else about it.
struct Solid {
  center: vec3f,
  axes: mat3x3f,
  // Half its width, height and thickness.
  extent: vec3f,
  color: vec4f,
  // How far it has turned: 0 at home, and 1 from one radian on.
  looseness: f32,
  // 0 for a flat cell of the picture, 1 for a whole cube.
  solidity: f32,
  // 1 if its effect keeps it flush with its neighbours while it leans, as in a wave.
  flushness: f32,
  nextShare: f32,
  piece: Piece,
}

// Blocks grow by this much, which closes the cracks that rounding leaves between neighbours.
const CRACK_PIXELS = 0.01;

fn rotation(turn: vec3f) -> mat3x3f {
  let angle = length(turn);
  let axis = turn / max(angle, 1e-9);
  let c = cos(angle);
  let s = axis * sin(angle);
  let k = axis * (1.0 - c);
  return mat3x3f(axis * k.x + vec3f(c, s.z, -s.y), axis * k.y + vec3f(-s.z, c, s.x), axis * k.z + vec3f(s.y, -s.x, c));
}

fn solidOf(drawn: vec2u) -> Solid {
  let slot = drawn % COPY_ROWS;
  var solid: Solid;
  if (any(vec2f(slot) >= frame.slots) || (has(PHOTO) && frame.backdrop > 0.0 && !hasMoved(slot))) { return solid; }
  let pose = poseOf(slot, drawn.y >= COPY_ROWS);
  let angle = length(pose.turn);
  solid.looseness = saturate(angle);

  // Blocks aren't sorted by depth, so they can't be alpha blended. A translucent block that tumbles becomes opaque and
  // smaller instead.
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

  // At home a block has no thickness, so the picture shows no side faces. It grows backward, and its front face stays
  // in place.
  let relief = reliefOf(slot, pose);
  solid.solidity = saturate(frame.solidity + pose.solidity + angle * 6.0);
  var body = size.z;
  if (has(CUTOUT)) {
    // The blocks of a cut-out picture stay thin while they only tilt. Otherwise their sides would stick out of its
    // outline.
    let thinning = saturate(pose.solidity) * saturate(angle * 12.0) * (1.0 - solid.piece.fill) * (1.0 - frame.solidity);
    body -= min(body, frame.here.cell.z) * thinning * 0.95;
  }
  let thickness = body * frame.thickness * solid.solidity + relief * (1.0 - solid.looseness) * sign(size.z);
  let front = pose.size.z * 0.5 - (pose.size.z - size.z * frame.thickness) * 0.5 * solid.looseness;
  let center = pose.center + vec3f(0.0, 0.0, relief) + axes[2] * (front - thickness * 0.5);
  solid.extent = vec3f(size.xy, thickness) * 0.5;
  solid.center = viewed(center, length(solid.extent));

  // Blocks shrink to nothing as they near the edge of the canvas, so that they are never cut off by it. Each tumbling
  // block has a limit of its own, which is rounded at the corners, so that no straight edge shows in a cloud of them.
  let outside = max(abs(solid.center.xy) * frame.zoom / farness(solid.center) - frame.box * 0.5, vec2f());
  if (frame.bleed > 0.0) {
    let early = fract(dot(vec2f(slot), vec2f(0.7549, 0.5698)));
    let past = mix(max(outside.x, outside.y), length(outside) / (1.0 - 0.85 * sqrt(early)), separationOf(solid));
    solid.extent *= 1.0 - smoothstep(0.45, 1.0, past / frame.bleed);
  }
  solid.extent += vec3f(CRACK_PIXELS, CRACK_PIXELS, 0.0) / frame.zoom * sign(solid.extent.x);
  return solid;
}

// How far a block has separated from its neighbours. It reaches 1 once the block has turned too far to line up with
// them.
fn separationOf(solid: Solid) -> f32 {
  return smoothstep(0.7, 1.0, solid.looseness);
}

fn sidesToward(eye: vec3f) -> vec3f {
  return select(vec3f(-1.0), vec3f(1.0), eye >= vec3f());
}

// The corner of a cube for a vertex index. The index's low three bits choose -1 or 1 for x, y and z.
fn cubeCorner(index: u32) -> vec3f {
  return vec3f((vec3u(index) >> vec3u(0u, 1u, 2u)) & vec3u(1u)) * 2.0 - 1.0;
}

// Seen from the eye, a box has an outline of six sides. This gives a point's distance outside each of them. The
// arguments are in the box's own axes, mirrored so that no coordinate of the eye is negative.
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

// The block's axes, mirrored so that the faces at +x, +y and +z are the three that the eye can see.
fn mirrored(solid: Solid) -> mat3x3f {
  let side = sidesToward((frame.eye - solid.center) * solid.axes);
  return mat3x3f(solid.axes[0] * side.x, solid.axes[1] * side.y, solid.axes[2] * side.z);
}

// The normals with which to light the three visible faces. The matrix's columns are their x, y and z. Until a block
// separates from its neighbours, a narrow side is lit like the front, because slivers of another shade would make dots
// and moiré.
fn litNormals(solid: Solid, axes: mat3x3f) -> mat3x3f {
  let pixels = (frame.eye - solid.center) * axes * solid.extent.z * frame.zoom;
  let own = max(smoothstep(vec3f(1.5), vec3f(4.0), pixels), vec3f(separationOf(solid)));
  return transpose(mat3x3f(mix(axes[2], axes[0], own.x), mix(axes[2], axes[1], own.y), axes[2]));
}

fn frontOf(solid: Solid) -> f32 {
  return solid.center.z + solid.extent.z;
}

// Projects a point to the canvas, in pixels from its top left corner.
fn onCanvas(point: vec3f) -> vec2f {
  return point.xy * vec2f(frame.zoom, -frame.zoom) / farness(point) + frame.middle;
}

// The shadow on a small block. It is read once, at the middle of the front face.
fn shadowOn(solid: Solid) -> f32 {
  return shadowAt(shadowMapPlace(solid.center + mirrored(solid)[2] * solid.extent.z));
}
