// The piece of the picture that a block carries in the photo look.
struct Piece {
  // The texture coordinates of the piece's middle, in this source's detail texture (xy) and in the next source's (zw).
  places: vec4f,
  nextShare: vec2f,
  // What effects have added to the block's colour.
  tint: vec3f,
  // 1 shows the piece, and 0 shows the block's plain colour in its place.
  shown: f32,
  // How far the transparent parts of the piece are filled with the block's plain colour, from 0 to 1.
  fill: f32,
  // The mean alpha of the piece.
  cover: f32,
}

fn keyDistance(color: vec4f, key: vec4f) -> f32 {
  let apart = abs(color.rgb - key.rgb * color.a);
  return max(apart.r, max(apart.g, apart.b)) - key.w * color.a;
}

fn detailTexel(isNext: bool, place: vec2f) -> vec4f {
  if (isNext) { return textureSampleLevel(nextDetail, bilinear, place, 0.0); }
  return textureSampleLevel(detail, bilinear, place, 0.0);
}

// Reads the detail texture, and removes the key colour. A pixel at the edge of a removed area is partly that colour, so
// that part is subtracted too. Otherwise it would leave a halo.
fn detailAt(source: Source, isNext: bool, place: vec2f) -> vec4f {
  let color = detailTexel(isNext, place);
  if (!has(KEYED) || source.key.w < 0.0) { return color; }
  let own = keyDistance(color, source.key);
  if (own <= 0.0) { return vec4f(); }
  var least = own;
  // A lone pixel that barely differs from the key colour is noise in the background. This lower limit fades it out too.
  var most = max(own, 0.5 * color.a);
  for (var corner = 0u; corner < 4u; corner++) {
    let near = keyDistance(detailTexel(isNext, place + source.smear * (quadCorner(corner) * 2.0 - 1.0)), source.key);
    least = min(least, near);
    most = max(most, near);
  }
  let ground = select(0.0, 1.0 - own / most, least <= 0.0) * color.a;
  return clamp(color - vec4f(source.key.rgb, 1.0) * ground, vec4f(), vec4f(color.a - ground));
}

fn detailPlace(source: Source, cell: vec2u) -> vec2f {
  return 0.5 + ((vec2f(cell) + 0.5) / source.grid - 0.5) * source.span;
}

fn pieceOf(slot: vec2u, pose: Pose, angle: f32) -> Piece {
  var piece: Piece;
  let cell = unpackPlace(cellOf(pairs, slot) & ~SPARE);
  var mean = cellColor(colors, frame.here.key, vec2i(cell));
  piece.places = detailPlace(frame.here, cell).xyxy;
  piece.shown = sign(frame.here.span.x);
  if (has(PAIRED)) {
    let nextCell = unpackPlace(cellOf(nextPairs, slot) & ~SPARE);
    mean = mix(mean, cellColor(nextColors, frame.next.key, vec2i(nextCell)), pose.nextShare.x);
    piece.places = vec4f(piece.places.xy, detailPlace(frame.next, nextCell));
    piece.shown = mix(piece.shown, sign(frame.next.span.x), pose.nextShare.x);
    piece.nextShare = pose.nextShare;
  }
  piece.cover = max(mean.a, 1e-6);
  piece.tint = pose.color.rgb / max(pose.color.a, 1e-6) - mean.rgb / piece.cover;
  // Transparent parts are filled only once a block has turned far, so a cut-out picture keeps its outline under a
  // gentle wave.
  let start = mix(frame.fillAngle, 0.8, saturate(frame.solidity + pose.solidity));
  piece.fill = max(smoothstep(start, start + 0.2, angle), 1.0 - piece.shown);
  // The texture has no mipmaps, so a shrunken piece would flicker. It fades to the plain colour instead.
  piece.shown *= smoothstep(0.2, 0.6, pose.size.x / mix(frame.here.cell.x, frame.next.cell.x, piece.nextShare.x));
  return piece;
}

// The offset in both detail textures from the middle of a piece to a point on it. The point runs from -1 to 1 across
// and up the piece.
fn pieceOffset(point: vec2f) -> vec4f {
  return point.xyxy * vec4f(frame.here.span / frame.here.grid, frame.next.span / frame.next.grid) * vec4f(0.5, -0.5, 0.5, -0.5);
}

fn detailBetween(places: vec4f, nextShare: f32) -> vec4f {
  let seen = detailAt(frame.here, false, places.xy);
  if (!has(PAIRED)) { return seen; }
  return mix(seen, detailAt(frame.next, true, places.zw), nextShare);
}

// The colour of one pixel of a piece. `color` is the block's plain colour, with the alpha that it would have in an
// opaque cell. The other arguments are those of `Piece`, which would lose their precision in a struct on some phones.
fn pieceColor(color: vec4f, places: vec4f, nextShare: f32, tint: vec3f, shown: f32, fill: f32) -> vec4f {
  let seen = detailBetween(places, nextShare);
  let own = vec4f(clamp(seen.rgb + tint * seen.a, vec3f(), seen.aaa), seen.a) * color.a;
  let filled = select(1.0, fill, has(CUTOUT)) * (1.0 - seen.a);
  return mix(color * seen.a, own, shown) + color * filled;
}

// A cheaper piece, for small blocks. The block is lit once, and each pixel adds the difference between the texture and
// its mean colour. This passes few values to the fragment shader, and those are the main cost of a small triangle. The
// texture fades out when the block tumbles.
struct SmallPiece {
  base: vec4f,
  weight: f32,
}

fn smallPieceOf(solid: Solid, litColor: vec4f, shade: f32) -> SmallPiece {
  let shown = solid.piece.shown * (1.0 - solid.piece.fill);
  let mean = solid.color - vec4f(solid.piece.tint, 0.0) * solid.color.a;
  let color = darkened(litColor, shade);
  // A shadow dims the texture too, except in a cut-out, where a lower weight would also lower the alpha.
  let weight = shown * select(1.0 - shade, 1.0, has(CUTOUT));
  return SmallPiece(color - mean * weight, weight * solid.color.a);
}

fn smallPieceColor(smallPiece: SmallPiece, places: vec4f, nextShare: f32) -> vec4f {
  if (!has(PHOTO)) { return smallPiece.base; }
  let sum = smallPiece.base + detailBetween(places, nextShare) * smallPiece.weight;
  return clamp(sum, vec4f(), sum.aaaa);
}

// How far the coordinates in both detail textures change from one canvas pixel to the next, for a piece that is not
// rotated.
fn placesPerPixel() -> vec4f {
  return vec4f(frame.here.span / frame.here.reach, frame.next.span / frame.next.reach) * 0.5 / frame.zoom;
}
