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
  let mean = averageColor(vec2f(slot % COPY_ROWS) + 0.5);
  return mean * color.a / max(mean.a, 1e-6);
}

// Whether the picture hides all that is behind it.
fn isOpaque() -> bool {
  return has(PHOTO) && !has(CUTOUT);
}

// Whether a block is visibly away from its home. An offset under a tenth of a pixel doesn't count.
fn hasMoved(slot: vec2u) -> bool {
  return any(abs(storedOffset(slot)) * frame.zoom > vec3f(0.1));
}

// The place of a canvas pixel in the flat picture, in cells.
fn inCells(pixel: vec2f) -> vec2f {
  return (pixel - frame.middle) * cellsPerPixel() + frame.here.grid * 0.5;
}

fn nearestCell(at: vec2f) -> vec2f {
  return clamp(at, vec2f(), frame.here.grid - 1.0);
}

fn isInMovingTile(at: vec2f) -> bool {
  let tile = floor(nearestCell(at) / f32(TILE));
  let index = u32(tile.y * ceil(frame.here.grid.x / f32(TILE)) + tile.x);
  return ((word(tileMask, index >> 5u) >> (index & 31u)) & 1u) != 0u;
}

// How far to fade out the flat picture at a place, from 0 to 1, because its block is drawn as a block. A photo stays
// under a block that has barely moved, or the page would show through the crack as a bright line.
fn holeAt(at: vec2f) -> f32 {
  let cell = vec2u(max(at, vec2f()));
  if (has(OUTLINED) && isOpaque()) { return smoothstep(0.006, 0.02, length(storedOffset(cell))); }
  return f32(isInMovingTile(at) && (!has(PHOTO) || hasMoved(cell)));
}

// Whether the flat picture may have a hole between two pixels. On a fine grid, it goes by whole tiles.
fn hasHoles(lowPixel: vec2f, highPixel: vec2f) -> bool {
  let low = inCells(lowPixel);
  let high = inCells(highPixel);
  let isByTile = any(high - low > vec2f(8.0));
  let step = select(1.0, f32(TILE), isByTile);
  var found = false;
  for (var y = floor(low.y / step) * step; y <= high.y && !found; y += step) {
    for (var x = floor(low.x / step) * step; x <= high.x && !found; x += step) {
      found = select(holeAt(vec2f(x, y)) > 0.0, isInMovingTile(vec2f(x, y)), isByTile);
    }
  }
  return found;
}

// `place` is the same point as `at`, in the coordinates of the detail texture.
fn flatColor(at: vec2f, place: vec2f) -> vec4f {
  if (has(PHOTO)) { return detailAt(frame.here, false, place); }
  if (has(CRISP)) {
    // The small shift keeps rounding errors from choosing the cell of a pixel whose middle is on the edge between two.
    return cellColor(colors, frame.here.key, vec2i(nearestCell(at + 0.002))) * f32(all(abs(at / frame.here.grid - 0.5) < vec2f(0.5)));
  }
  return averageColor(at);
}

// The colour of the flat picture that replaces the blocks at home. It has holes where blocks are drawn. With
// multisampling, a pixel on the edge of a hole is drawn both ways, so that no seam shows. `places` has the pixel's
// coordinates in the detail texture and on the shadow map.
fn backdropColor(at: vec2f, places: vec4f) -> vec4f {
  if (has(PLAIN)) { return flatColor(at, places.xy); }
  var hole = 0.0;
  if (has(OUTLINED)) {
    hole = holeAt(at);
  } else {
    for (var corner = 0u; holeAt(at + cellsPerPixel() * (quadCorner(corner) - 0.5) * 0.98) > 0.0; corner++) {
      if (corner == 3u) { return vec4f(); }
    }
  }
  let shade = shadowAt(vec3f(places.zw, 0.0));
  return mix(darkened(flatColor(at, places.xy), shade), vec4f(0.0, 0.0, 0.0, shade), hole) * f32(hole < 1.0);
}
