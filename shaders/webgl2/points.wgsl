// A small block as one point, with the area and the mean shade of the faces that it shows.

// WGSL has no point size; the build hands this to gl_PointSize.
var<private> pointSize: f32;

struct PointVertex {
  @builtin(position) clip: vec4f,
  @location(0) lit: vec4f,
  // The rest is for its piece of a photo.
  @location(1) color: vec4f,
  @location(2) places: vec4f,
  // Its middle on the canvas, the piece's `nextShare`, and its shade.
  @location(3) middle: vec4f,
  @location(4) tint: vec3f,
  @location(5) shownAndFill: vec2f,
}

@vertex
fn smallVertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> PointVertex {
  let slot = drawnSlot(instance, index);
  let solid = solidOf(slot);
  let axes = mirrored(solid);
  let areas = ((EYE - solid.center) * axes) * solid.extent.yzx * solid.extent.zxy / (EYE.z - solid.center.z);
  let area = max(areas.x + areas.y + areas.z, 1e-20);
  let shares = areas / area;
  pointSize = 2.0 * sqrt(area) * frame.zoom / farness(solid.center);
  // Points can't be smaller than a pixel, so smaller blocks drop out by chance instead.
  let whole = mix(min(frame.here.cell.x * frame.zoom * 0.5, 1.0), 1.0, smoothstep(0.7, 1.0, solid.looseness));
  let isShown = pointSize * pointSize > whole * whole * (0.01 + random(slot.x + slot.y * 8192u, 5u).x * 0.99);
  let front = solid.center + vec3f(0.0, 0.0, solid.extent.z);
  var point: PointVertex;
  point.clip = select(NOWHERE, clipped(front), isShown);
  let color = steadyColor(slot, solid.color);
  if (has(MATTE)) {
    let normals = litNormals(solid, axes);
    point.lit = shaded(color, dot(diffuse(normals, frontOf(solid)), shares), dot(sheen(normals), shares));
  } else {
    point.lit = litFaces(solid, axes, color) * shares;
  }
  if (has(PHOTO)) {
    point.color = color;
    point.places = solid.piece.places;
    point.middle = vec4f(onCanvas(front), solid.piece.nextShare.x, shadeOn(solid));
    point.tint = solid.piece.tint;
    point.shownAndFill = vec2f(solid.piece.shown, solid.piece.fill);
  } else {
    point.lit = darkened(point.lit, shadeOn(solid));
  }
  return point;
}

@fragment
fn smallFragment(point: PointVertex) -> @location(0) vec4f {
  if (!has(PHOTO)) { return point.lit; }
  let piece = Piece(point.places, point.middle.zz, point.tint, point.shownAndFill.x, point.shownAndFill.y, 1.0);
  let pixel = vec2f(point.clip.x, select(point.clip.y, frame.canvas.y - point.clip.y, frame.up > 0.0));
  return darkened(withSmallPiece(piece, point.color, point.lit, pixel - point.middle.xy), point.middle.w);
}
