// Draws the cubes of the pixel look. Only the three visible faces are drawn, and there is no vertex buffer: an index's
// low three bits choose the corner, and the other bits choose the block in its tile. No output uses `flat`
// interpolation, which can hang Apple GPUs on WebGL2.

struct MatteVertex {
  @builtin(position) clip: vec4f,
  // xyz is the position in the block, from -1 to 1 along its axes. w is the strength of the highlight on its edges.
  @location(0) corner: vec4f,
  @location(1) color: vec4f,
  @location(2) gains: vec3f,
  @location(3) whites: vec3f,
  @location(4) shade: vec3f,
}

fn matteVertexOf(solid: Solid, index: u32) -> MatteVertex {
  let corner = cubeCorner(index);
  let axes = mirrored(solid);
  let normals = litNormals(solid, axes);
  let point = solid.center + axes * (corner * solid.extent);
  let shine = solid.looseness * smoothstep(4.0, 10.0, solid.extent.x * frame.zoom / farness(solid.center));
  return MatteVertex(
    select(NOWHERE, clipped(point), solid.extent.x > 0.0),
    vec4f(corner, shine),
    solid.color,
    diffuse(normals, frontOf(solid)),
    sheen(normals),
    shadowMapPlace(point),
  );
}

@vertex
fn matteVertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> MatteVertex {
  return matteVertexOf(solidOf(drawnSlot(instance, index / 8u)), index);
}

@fragment
fn matteFragment(cube: MatteVertex) -> @location(0) vec4f {
  // The pixel is on the face whose coordinate is exactly 1. Choosing the largest coordinate would be wrong at the
  // edges, where multisampling extrapolates the other two past 1.
  let off = abs(cube.corner.xyz - 1.0);
  var face = vec3f(0.0, 0.0, 1.0);
  if (off.z > min(off.x, off.y) + 1e-4) {
    face = select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), off.x < off.y);
  }
  let across = abs(cube.corner.xyz) * (1.0 - face);
  let edge = smoothstep(0.78, 1.0, max(across.x, max(across.y, across.z))) * cube.corner.w;
  return darkened(shaded(cube.color, dot(cube.gains, face), dot(cube.whites, face) + edge * 0.1), shadowAt(cube.shade));
}
