// Draws each small block as one point, which has the area and the mean shade of the block's visible faces.

// WGSL has no point size; the build hands this to gl_PointSize.
var<private> pointSize: f32;

struct PointVertex {
  @builtin(position) clip: vec4f,
  @location(0) base: vec4f,
  // The coordinates in both detail textures that the canvas's top left corner would have. Each pixel adds its own
  // position.
  @location(1) places: vec4f,
  @location(2) weightAndShare: vec2f,
}

@vertex
fn smallVertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> PointVertex {
  let slot = drawnSlot(instance, index);
  let solid = solidOf(slot);
  let axes = mirrored(solid);
  let areas = ((frame.eye - solid.center) * axes) * solid.extent.yzx * solid.extent.zxy / (frame.eye.z - solid.center.z);
  let area = max(areas.x + areas.y + areas.z, 1e-20);
  let shares = areas / area;
  pointSize = 2.0 * sqrt(area) * frame.zoom / farness(solid.center);
  // A point can't be smaller than a pixel. Smaller blocks are therefore hidden at random, so that they cover the right
  // area on average.
  let whole = mix(min(frame.here.cell.x * frame.zoom * 0.5, 1.0), 1.0, separationOf(solid));
  let isShown = pointSize * pointSize > whole * whole * (0.01 + random(slot.x + slot.y * 8192u, 5u).x * 0.99);
  let front = solid.center + vec3f(0.0, 0.0, solid.extent.z);
  var color = antialiasedColor(slot, solid.color);
  if (has(MATTE)) {
    let normals = litNormals(solid, axes);
    color = shaded(color, dot(diffuse(normals, frontOf(solid)), shares), dot(sheen(normals), shares));
  } else {
    color = litFaces(solid, axes, color) * shares;
  }
  let clip = select(NOWHERE, clipped(front), isShown);
  if (!has(PHOTO)) { return PointVertex(clip, darkened(color, shadowOn(solid)), vec4f(), vec2f()); }
  let smallPiece = smallPieceOf(solid, color, shadowOn(solid));
  return PointVertex(
    clip,
    smallPiece.base,
    solid.piece.places - onCanvas(front).xyxy * placesPerPixel(),
    vec2f(smallPiece.weight, solid.nextShare),
  );
}

@fragment
fn smallFragment(point: PointVertex) -> @location(0) vec4f {
  let pixel = vec2f(point.clip.x, select(point.clip.y, frame.canvas.y - point.clip.y, frame.up > 0.0));
  return smallPieceColor(SmallPiece(point.base, point.weightAndShare.x), point.places + pixel.xyxy * placesPerPixel(), point.weightAndShare.y);
}
