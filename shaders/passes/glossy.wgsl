// Bevelled cubes, drawn like the matte ones. With one sample a pixel they are drawn twice: as they are, and
// then a pixel larger and a little behind, where only a fringe is left to blend their outline in.

struct GlossyVertex {
  @builtin(position) clip: vec4f,
  // From -1 to 1 along the block's axes, and how much the front is bevelled.
  @location(0) corner: vec4f,
  // The bevels that would fit into half of each edge, and how much of the piece shows.
  @location(1) edges: vec4f,
  // The light's two directions along the block's axes, and the piece's `nextShare` and `fill`.
  @location(2) toward: vec4f,
  @location(3) front: vec4f,
  @location(4) color: vec4f,
  @location(5) places: vec4f,
  // These end in the bevel's width in pixels, and in how far the block has parted from its neighbours.
  @location(6) tint: vec4f,
  @location(7) shade: vec4f,
  @location(8) openness: vec3f,
  // Pixels outside the outline's six sides; the fringe's alpha at the outline, and a factor for all of it.
  @location(9) outside: vec4f,
  @location(10) moreOutside: vec4f,
}

// Its neighbours hide its outline.
fn isEnclosed(solid: Solid, slot: vec2u) -> bool {
  return !has(MODEL | PAIRED) && partedness(solid) == 0.0 && all(slot > vec2u()) && all(vec2f(slot + 1u) < frame.slots);
}

fn glossyVertexOf(solid: Solid, slot: vec2u, index: u32) -> GlossyVertex {
  var out: GlossyVertex;
  out.clip = NOWHERE;
  if (solid.extent.x <= 0.0 || (has(FINE) && has(FRINGE) && isEnclosed(solid, slot))) { return out; }
  let pixel = farness(solid.center) / frame.zoom;
  let eye = (EYE - solid.center) * solid.axes;
  let sides = sidesToward(eye);
  let corner = cubeCorner(index) * sides;
  // A tumbling block gives its fringe the half pixel that it needs. One that has neighbours can't leave a crack.
  let parted = partedness(solid);
  let apart = max(parted, smoothstep(0.03, 0.25, solid.looseness) * (1.0 - solid.flushness) * f32(!has(FINE)));
  let extent = max(solid.extent - f32(has(FRINGED)) * 0.5 * pixel * apart, vec3f(1e-7));
  let local = corner * (extent + f32(has(FRINGE)) * pixel);
  var point = solid.center + solid.axes * local;
  out.shade = vec4f(shadePlace(point), parted);
  if (has(FRINGE)) {
    let outside = outsideOutline(local * sides, extent, abs(eye));
    let size = saturate(solid.extent.x * 2.0 / pixel);
    // At home there is no fringe, or the picture would grow when it is first drawn as blocks.
    out.outside = vec4f(outside[0] / pixel, 0.5 + 0.5 * saturate(solid.solidity * 100.0));
    out.moreOutside = vec4f(outside[1] / pixel, size * size);
    point += (point - EYE) * 2.5 * pixel / (EYE.z - point.z);
  }
  out.clip = clipped(point);
  out.places = solid.piece.places + pieceOffset(local.xy / max(solid.extent.xy, vec2f(pixel)));
  if (has(FINE)) {
    // A corner leans toward the faces that meet only there, so each face gets a shade of its own.
    let normal = solid.axes * normalize(mix(vec3f(0.0, 0.0, sides.z), max(cubeCorner(index), vec3f(-0.3)) * sides + frame.front * solid.axes * 0.6, parted) + 1e-5);
    let speck = speckOf(solid, litByNormal(solid.color, normal, 0.0, looseOpenness(solid), parted), shadeAt(out.shade.xyz) * 0.7);
    out.color = speck.base;
    out.edges = vec4f(0.0, 0.0, solid.nextShare, speck.weight);
    return out;
  }

  let atRest = mix(frame.here.isLattice, frame.next.isLattice, solid.nextShare) + f32(has(VOXEL) || !has(PHOTO));
  let bevel = frame.bevel * min(solid.extent.x, solid.extent.y);
  // A narrow bevel would make moiré, so it is widened and faded.
  let width = max(bevel, 2.0 * pixel);
  // A block that is out of line shows its edges early, or it would read as a smear. So does one that grows into a pillar.
  let growth = (solid.extent.z / solid.extent.x - 1.1) * f32(!has(RELIEF));
  let outOfLine = saturate(max(solid.looseness * (3.0 - 2.0 * solid.flushness), growth));
  let strength = max(outOfLine, saturate(atRest) * solid.solidity) * sqrt(bevel / width) * saturate(solid.extent.x / width - 0.7);
  out.corner = vec4f(local / extent, strength);
  out.edges = vec4f(extent / width, solid.piece.shown);
  out.toward = vec4f(frame.toward * solid.axes, select(solid.piece.nextShare.y, solid.piece.nextShare.x, corner.z > 0.0));
  out.front = vec4f(frame.front * solid.axes, solid.piece.fill);
  out.color = solid.color;
  out.tint = vec4f(solid.piece.tint, width / pixel);
  out.openness = opennessOf(slot, solid, corner);
  return out;
}

@vertex
fn glossyVertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> GlossyVertex {
  let slot = drawnSlot(instance, index / 8u);
  return glossyVertexOf(solidOf(slot), slot, index);
}

// A bevel only bends the normal. A side that is narrower than the bevel is lit as the front.
fn bevelled(corner: vec3f, cube: GlossyVertex) -> vec3f {
  let rising = saturate(1.0 - (1.0 - corner) * cube.edges.xyz);
  let falling = saturate(1.0 - (1.0 + corner) * cube.edges.xyz);
  let lean = rising.xy - falling.xy;
  let z = rising.z - falling.z * saturate(cube.edges.z * 2.0 - 1.0);
  // Against a neighbour it levels out in the last pixel, as two bevels that met would make a jagged line.
  let level = saturate((1.0 - abs(lean)) * cube.tint.w + cube.shade.w);
  return vec3f(lean * max(cube.corner.w * level, vec2f(1.0 - abs(z))), z);
}

// A stud is only shading: the lean of its wall, then how much light its shadow leaves.
fn stud(at: vec2f, toward: vec2f, pixel: f32) -> vec3f {
  let radius = length(at);
  let wall = saturate(1.0 - abs(radius - 0.56) / max(0.13, pixel));
  let shadow = (1.0 - smoothstep(0.5, 0.76, length(at + toward * 0.2))) * smoothstep(0.5, 0.66, radius);
  return vec3f(at / max(radius, 1e-3) * wall * 1.3, 1.0 - 0.6 * shadow);
}

fn glossyColor(cube: GlossyVertex) -> vec4f {
  if (has(FINE)) { return speckColor(Speck(cube.color, cube.edges.w), cube.places, cube.edges.z); }
  var corner = clamp(cube.corner.xyz, vec3f(-1.0), vec3f(1.0));
  // A side takes its own shade over a few pixels. Where only a sliver of it shows, that would break into dots.
  let face = sign(cube.front.z);
  corner.z = mix(face, corner.z, smoothstep(0.3, 2.2, abs(face - corner.z) / (fwidth(cube.corner.z) + 1e-4)));
  var normal = bevelled(corner, cube);
  var color = cube.color;
  if (has(PHOTO)) {
    // The sides fade to the block's one colour, as the piece's edge would streak them.
    color = pieceColor(Piece(cube.places, cube.toward.ww, cube.tint.xyz, cube.edges.w * abs(normal.z), cube.front.w, 1.0), color);
  }
  var openness = dot(clamp(cube.openness, vec3f(0.25), vec3f(1.0)), normal * normal) / max(dot(normal, normal), 1e-6);
  if (has(VOXEL) || has(MODEL)) {
    // The groove between two solids that lie flush.
    let near = saturate(1.0 - (1.0 - abs(corner)) * cube.edges.xyz);
    let rim = near.x + near.y + near.z - 1.0;
    openness *= 1.0 - 0.22 * saturate(rim) * cube.corner.w * (1.0 - cube.shade.w);
  }
  if (has(BRICK)) {
    // A model's studs are on top, and a picture's in front.
    let isOnTop = frame.here.isLattice > 0.0;
    let at = select(cube.corner.xy, cube.corner.xz, isOnTop);
    let pixel = length(fwidth(at));
    let shown = f32(select(corner.z, corner.y, isOnTop) > 0.999) * saturate(2.0 - pixel * 2.5);
    let shading = mix(vec3f(0.0, 0.0, 1.0), stud(at, select(cube.toward.xy, -cube.toward.xz, isOnTop), pixel * 0.6), shown);
    normal += select(vec3f(shading.xy, 0.0), vec3f(shading.x, 0.0, shading.y), isOnTop);
    openness *= shading.z;
  }
  let facing = vec2f(dot(normal, cube.toward.xyz), dot(normal, cube.front.xyz)) * inverseSqrt(max(dot(normal, normal), 1e-6));
  // A face that is turned from the light has less to lose to a shadow.
  return darkened(lit(color, facing, openness, cube.shade.w), shadeAt(cube.shade.xyz) * saturate(0.5 + facing.y + facing.x * 0.6));
}

@fragment
fn glossyFragment(cube: GlossyVertex) -> @location(0) vec4f {
  let color = glossyColor(cube);
  if (has(FRINGE)) {
    let outside = farthest(cube.outside.xyz, cube.moreOutside.xyz);
    return color * saturate(cube.outside.w - outside) * cube.moreOutside.w * f32(outside > -0.05);
  }
  if (has(CUTOUT) && color.a < 0.002) { discard; }
  return color;
}
