// Draws bevelled cubes, with the same geometry as matte.wgsl. Without multisampling, each cube is drawn twice. The
// second copy is a pixel larger and slightly behind, so only its rim shows, and that is blended in to smooth the
// outline.

struct GlossyVertex {
  @builtin(position) clip: vec4f,
  // xyz is the position in the block, from -1 to 1 along its axes. w is the strength of the bevel.
  @location(0) corner: vec4f,
  // xyz is half of each edge, measured in bevel widths. w is the piece's `shown`.
  @location(1) edges: vec4f,
  // xyz holds `frame.toward` and `frame.front` in the block's axes. w holds the piece's `nextShare` and `fill`.
  @location(2) toward: vec4f,
  @location(3) front: vec4f,
  @location(4) color: vec4f,
  @location(5) places: vec4f,
  // `tint.w` is the bevel's width in pixels. `shade.xyz` is the place on the shadow map, and `shade.w` is how far the
  // block has separated from its neighbours.
  @location(6) tint: vec4f,
  @location(7) shade: vec4f,
  @location(8) ambient: vec3f,
  // xyz holds the distances in pixels outside the outline's six sides. `outside.w` is the rim's alpha at the outline,
  // and `moreOutside.w` scales the alpha of the whole rim.
  @location(9) outside: vec4f,
  @location(10) moreOutside: vec4f,
}

// Whether a block's outline can't be seen, because it lies on the same picture or among neighbours that hide it.
fn needsNoOutline(solid: Solid, slot: vec2u) -> bool {
  let isEnclosed = !has(MODEL | PAIRED) && separationOf(solid) == 0.0 && all(slot > vec2u()) && all(vec2f(slot + 1u) < frame.slots);
  return (has(FINE) && isEnclosed) || (isOpaque() && frame.backdrop > 0.0 && solid.looseness < 0.03);
}

// Lighting each corner is much cheaper than lighting each pixel. It is enough for small cubes, and for a photo's rims.
fn isLitAtCorners() -> bool {
  return has(FINE) || (has(OUTLINE) && has(PHOTO) && !has(RELIEF | MODEL));
}

fn glossyVertexOf(solid: Solid, slot: vec2u, index: u32) -> GlossyVertex {
  var out: GlossyVertex;
  out.clip = NOWHERE;
  if (solid.extent.x <= 0.0 || (has(OUTLINE) && needsNoOutline(solid, slot))) { return out; }
  let pixel = farness(solid.center) / frame.zoom;
  let eye = (frame.eye - solid.center) * solid.axes;
  let sides = sidesToward(eye);
  let corner = cubeCorner(index) * sides;
  // A tumbling block shrinks by half a pixel to make room for its smooth rim. A block that touches its neighbours
  // doesn't, as that would leave a crack.
  let separation = separationOf(solid);
  let apart = max(separation, smoothstep(0.03, 0.25, solid.looseness) * (1.0 - solid.flushness) * f32(!has(FINE)));
  let extent = max(solid.extent - f32(has(OUTLINED)) * 0.5 * pixel * apart, vec3f(1e-7));
  var local = corner * (extent + f32(has(OUTLINE)) * pixel);
  // A block that stays home in a change grows to whole pixels, and so has exactly those of the flat picture.
  if (frame.keepsSame > 0.0 && solid.solidity == 0.0) {
    if (has(OUTLINE)) { return out; }
    let at = onCanvas(solid.center + local) * vec2f(1.0, -1.0);
    local += vec3f(round(at + corner.xy * 0.5) - at, 0.0) * pixel;
  }
  var point = solid.center + solid.axes * local;
  out.shade = vec4f(shadowMapPlace(point), separation);
  if (has(OUTLINE)) {
    let outside = outsideOutline(local * sides, extent, abs(eye));
    let size = saturate(solid.extent.x * 2.0 / pixel);
    // A block at home has no rim, or the picture would grow when it is first drawn as blocks.
    out.outside = vec4f(outside[0] / pixel, 0.5 + 0.5 * saturate(solid.solidity * 100.0));
    out.moreOutside = vec4f(outside[1] / pixel, size * size);
    point += (point - frame.eye) * 2.5 * pixel / (frame.eye.z - point.z);
  }
  out.clip = clipped(point);
  // The rim of an opaque photo's cube takes its colour from inside the piece, because past the picture's edge there is
  // none.
  let inset = f32(has(OUTLINE) && !has(FINE) && isOpaque()) * 3.0 * pixel;
  out.places = solid.piece.places + pieceOffset((local.xy - corner.xy * inset) / max(solid.extent.xy - CRACK_PIXELS * pixel, vec2f(pixel)));
  if (isLitAtCorners()) {
    // The normal at each corner is bent toward the faces that meet there, so that each face gets a different shade.
    // A large cube's rim lies at the foot of its bevel, where the normal points away from the cube's middle.
    let bent = select(corner, max(cubeCorner(index), vec3f(-0.3)) * sides + frame.front * solid.axes * 0.6, has(FINE));
    let normal = solid.axes * normalize(mix(vec3f(0.0, 0.0, sides.z), bent, apart) + 1e-5);
    let smallPiece = smallPieceOf(solid, litByNormal(solid.color, normal, 0.0, looseAmbient(solid), separation), shadowAt(out.shade.xyz) * 0.7);
    out.color = smallPiece.base;
    out.edges = vec4f(0.0, 0.0, solid.nextShare, smallPiece.weight);
    return out;
  }

  let atRest = mix(frame.here.isLattice, frame.next.isLattice, solid.nextShare) + f32(has(VOXEL) || !has(PHOTO));
  let bevel = frame.bevel * min(solid.extent.x, solid.extent.y);
  // A narrow bevel would make moiré, so it is widened and faded.
  let width = max(bevel, 2.0 * pixel);
  // The bevel appears as soon as a block tilts or grows into a pillar. Without visible edges it would look like a
  // smear.
  let growth = (solid.extent.z / solid.extent.x - 1.1) * f32(!has(RELIEF));
  let outOfLine = saturate(max(solid.looseness * (3.0 - 2.0 * solid.flushness), growth));
  let strength = max(outOfLine, saturate(atRest) * solid.solidity) * sqrt(bevel / width) * saturate(solid.extent.x / width - 0.7);
  out.corner = vec4f(local / extent, strength);
  out.edges = vec4f(extent / width, solid.piece.shown);
  out.toward = vec4f(frame.toward * solid.axes, select(solid.piece.nextShare.y, solid.piece.nextShare.x, corner.z > 0.0));
  out.front = vec4f(frame.front * solid.axes, solid.piece.fill);
  out.color = solid.color;
  out.tint = vec4f(solid.piece.tint, width / pixel);
  out.ambient = ambientOf(slot, solid, corner);
  return out;
}

@vertex
fn glossyVertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> GlossyVertex {
  let slot = drawnSlot(instance, index / 8u);
  return glossyVertexOf(solidOf(slot), slot, index);
}

// The normal at a point of a bevelled block. The bevel changes only the lighting, not the geometry. A side that is
// narrower than the bevel is lit like the front.
fn bevelled(corner: vec3f, cube: GlossyVertex) -> vec3f {
  let rising = saturate(1.0 - (1.0 - corner) * cube.edges.xyz);
  let falling = saturate(1.0 - (1.0 + corner) * cube.edges.xyz);
  let lean = rising.xy - falling.xy;
  let z = rising.z - falling.z * saturate(cube.edges.z * 2.0 - 1.0);
  // Next to a neighbour, the bevel flattens out in its last pixel, because two bevels that met would make a jagged
  // line.
  let level = saturate((1.0 - abs(lean)) * cube.tint.w + cube.shade.w);
  return vec3f(lean * max(cube.corner.w * level, vec2f(1.0 - abs(z))), z);
}

// A brick's stud has no geometry, and is drawn by shading alone. This returns the tilt of the normal (xy), and the
// share of the light that the stud's shadow leaves (z).
fn stud(at: vec2f, toward: vec2f, pixel: f32) -> vec3f {
  let radius = length(at);
  let wall = saturate(1.0 - abs(radius - 0.56) / max(0.13, pixel));
  let shadow = (1.0 - smoothstep(0.5, 0.76, length(at + toward * 0.2))) * smoothstep(0.5, 0.66, radius);
  return vec3f(at / max(radius, 1e-3) * wall * 1.3, 1.0 - 0.6 * shadow);
}

fn glossyColor(cube: GlossyVertex) -> vec4f {
  if (isLitAtCorners()) { return smallPieceColor(SmallPiece(cube.color, cube.edges.w), cube.places, cube.edges.z); }
  var corner = clamp(cube.corner.xyz, vec3f(-1.0), vec3f(1.0));
  // A side face fades from the front's shade to its own over a few pixels. Otherwise a thin sliver of it would break
  // into dots.
  let face = sign(cube.front.z);
  corner.z = mix(face, corner.z, smoothstep(0.3, 2.2, abs(face - corner.z) / (fwidth(cube.corner.z) + 1e-4)));
  var normal = bevelled(corner, cube);
  var color = cube.color;
  if (has(PHOTO)) {
    // The side faces fade to the block's plain colour, because the texture's edge would be stretched over them in
    // streaks.
    color = pieceColor(color, cube.places, cube.toward.w, cube.tint.xyz, cube.edges.w * abs(normal.z), cube.front.w);
  }
  // Only raised blocks and those of a model have neighbours that shade one face more than another.
  var ambient = cube.ambient.x;
  if (has(RELIEF | MODEL)) { ambient = dot(clamp(cube.ambient, vec3f(0.25), vec3f(1.0)), normal * normal) / max(dot(normal, normal), 1e-6); }
  if (has(VOXEL) || has(MODEL)) {
    // This darkens the groove between two blocks that touch.
    let near = saturate(1.0 - (1.0 - abs(corner)) * cube.edges.xyz);
    let rim = near.x + near.y + near.z - 1.0;
    ambient *= 1.0 - 0.22 * saturate(rim) * cube.corner.w * (1.0 - cube.shade.w);
  }
  if (has(BRICK)) {
    // A model's studs are on top, and a picture's in front.
    let isOnTop = frame.here.isLattice > 0.0;
    let at = select(cube.corner.xy, cube.corner.xz, isOnTop);
    let pixel = length(fwidth(at));
    let shown = f32(select(corner.z, corner.y, isOnTop) > 0.999) * saturate(2.0 - pixel * 2.5);
    let shading = mix(vec3f(0.0, 0.0, 1.0), stud(at, select(cube.toward.xy, -cube.toward.xz, isOnTop), pixel * 0.6), shown);
    normal += select(vec3f(shading.xy, 0.0), vec3f(shading.x, 0.0, shading.y), isOnTop);
    ambient *= shading.z;
  }
  let facing = vec2f(dot(normal, cube.toward.xyz), dot(normal, cube.front.xyz)) * inverseSqrt(max(dot(normal, normal), 1e-6));
  // A face that is turned away from the light is dark already, so a shadow darkens it less.
  return darkened(lit(color, facing, ambient, cube.shade.w), shadowAt(cube.shade.xyz) * saturate(0.5 + facing.y + facing.x * 0.6));
}

@fragment
fn glossyFragment(cube: GlossyVertex) -> @location(0) vec4f {
  let color = glossyColor(cube);
  if (has(OUTLINE)) {
    let outside = farthest(cube.outside.xyz, cube.moreOutside.xyz);
    return color * saturate(cube.outside.w - outside) * cube.moreOutside.w * f32(outside > -0.05);
  }
  if (has(CUTOUT) && color.a < 0.002) { discard; }
  return color;
}
