// The colour of one cell. Like all colours here, it is premultiplied by alpha and in the canvas's colour space.
fn cellColor(picture: texture_2d<f32>, key: vec4f, cell: vec2i) -> vec4f {
  var color = textureLoad(picture, cell, 0);
  if (has(KEYED)) { color = select(color, vec4f(), all(abs(color.rgb - key.rgb * color.a) <= vec3f(key.w * color.a))); }
  if (has(VOXEL)) { return select(vec4f(), color / max(color.a, 0.5), color.a >= 0.5); }
  return color;
}

fn cellsPerPixel() -> vec2f {
  return frame.here.grid / (frame.here.reach * 2.0 * frame.zoom);
}

// The mean colour under a pixel whose middle is `at`, in cells. It reads at most 13 cells a side.
fn averageColor(at: vec2f) -> vec4f {
  let span = min(cellsPerPixel(), vec2f(12.0));
  let low = max(at - span * 0.5, vec2f());
  let high = min(at + span * 0.5, frame.here.grid);
  var sum = vec4f();
  for (var y = floor(low.y); y < high.y; y += 1.0) {
    for (var x = floor(low.x); x < high.x; x += 1.0) {
      let cell = vec2f(x, y);
      let share = max(min(cell + 1.0, high) - max(cell, low), vec2f()) / span;
      sum += cellColor(colors, frame.here.key, vec2i(cell)) * share.x * share.y;
    }
  }
  return sum;
}

// A block that is smaller than a pixel takes the mean colour of the cells in that pixel. Otherwise fine detail would
// shimmer.
fn antialiasedColor(slot: vec2u, color: vec4f) -> vec4f {
  if (has(PAIRED | MODEL | PHOTO) || cellsPerPixel().x <= 1.0) {
    return color;
  }
  let mean = averageColor(vec2f(slot) + 0.5);
  return mean * color.a / max(mean.a, 1e-6);
}

// Whether a block is visibly away from its home. An offset under a tenth of a pixel doesn't count.
fn hasMoved(slot: vec2u) -> bool {
  return any(abs(storedMotion(slot).offset) * frame.zoom > vec3f(0.1));
}

// Whether the block at this place is drawn as a block, and so not with the flat picture.
fn isLoose(at: vec2f) -> bool {
  let cell = vec2u(clamp(at, vec2f(), frame.here.grid - 1.0));
  let tile = cell / TILE;
  let index = tile.y * ((u32(frame.here.grid.x) + TILE - 1u) / TILE) + tile.x;
  if (((word(tileMask, index / 32u) >> (index % 32u)) & 1u) == 0u) { return false; }
  return !has(PHOTO) || hasMoved(cell);
}

// How far to fade out the flat picture under a block that has moved, from 0 to 1. A photo stays under a block that has
// barely moved, or the page would show through the crack as a bright line.
fn holeAt(at: vec2f) -> f32 {
  if (!has(PHOTO) || has(CUTOUT)) { return 1.0; }
  return smoothstep(0.006, 0.02, length(storedMotion(vec2u(max(at, vec2f()))).offset));
}

fn flatColor(at: vec2f) -> vec4f {
  let share = at / frame.here.grid - 0.5;
  if (has(PHOTO)) {
    let place = share * frame.here.span;
    return detailAt(frame.here, false, place + 0.5) * f32(all(abs(place) < vec2f(0.5)));
  }
  if (has(CRISP)) {
    let cell = clamp(at, vec2f(), frame.here.grid - 1.0);
    return cellColor(colors, frame.here.key, vec2i(cell)) * f32(all(abs(share) < vec2f(0.5)));
  }
  return averageColor(at);
}

// The colour of the flat picture that replaces the blocks at home. It has holes where blocks are drawn. With
// multisampling, a pixel on the edge of a hole is drawn both ways, so that no seam shows.
fn backdropColor(pixel: vec2f) -> vec4f {
  let span = cellsPerPixel();
  let fromMiddle = pixel - frame.canvas * 0.5;
  let at = fromMiddle * span + frame.here.grid * 0.5;
  if (has(STILL)) { return flatColor(at); }
  var hole = 0.0;
  if (has(OUTLINED)) {
    if (isLoose(at)) { hole = holeAt(at); }
    if (hole == 1.0) { return vec4f(); }
  } else {
    for (var corner = 0u; isLoose(at + span * (quadCorner(corner) - 0.5)); corner++) {
      if (corner == 3u) { return vec4f(); }
    }
  }
  let shade = shadowAt(shadowMapPlace(vec3f(fromMiddle / vec2f(frame.zoom, -frame.zoom), 0.0)));
  return mix(darkened(flatColor(at), shade), vec4f(0.0, 0.0, 0.0, shade), hole);
}
