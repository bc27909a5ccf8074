// Blocks that aren't boxes: the triangles of a mesh, or a disc that is shaded as a sphere.

struct ShapeVertex {
  @builtin(position) clip: vec4f,
  // xyz is the normal, and w is the z of the block's front.
  @location(0) normal: vec4f,
  @location(1) color: vec4f,
  @location(2) shade: vec3f,
}

@vertex
fn shapeVertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> ShapeVertex {
  let count = u32(frame.shapeVertices);
  let solid = solidOf(drawnSlot(instance, index / count));
  var axes = solid.axes;
  if (has(SPHERE)) { axes = rotation(vec3f()); }
  let first = index % count * 2u;
  let clip = clipped(solid.center + axes * (triple(shape, first) * solid.extent.xyx * 2.0));
  return ShapeVertex(select(NOWHERE, clip, solid.extent.x > 0.0), vec4f(axes * triple(shape, first + 1u), frontOf(solid)), solid.color, shadowMapPlace(solid.center + frame.lightRay * solid.extent.x));
}

@fragment
fn shapeFragment(surface: ShapeVertex) -> @location(0) vec4f {
  var normal = surface.normal.xyz;
  if (has(SPHERE)) { normal.z = sqrt(max(1.0 - dot(normal.xy, normal.xy), 0.0)); }
  return darkened(litByNormal(surface.color, normal / max(length(normal), 1e-6), surface.normal.w, 1.0, 1.0), shadowAt(surface.shade));
}
