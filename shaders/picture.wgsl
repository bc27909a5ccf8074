// Colours are sRGB, premultiplied, as the canvas wants them.
fn cellColor(picture: texture_2d<f32>, key: vec4f, cell: vec2i) -> vec4f {
  let color = textureLoad(picture, cell, 0);
  return select(color, vec4f(), all(abs(color.rgb - key.rgb * color.a) <= vec3f(key.w * color.a)));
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

// A block smaller than a pixel stands for its neighbours too, or fine detail would shimmer.
fn steadyColor(slot: vec2u, color: vec4f) -> vec4f {
  if (has(PAIRED | MODEL) || cellsPerPixel().x <= 1.0) {
    return color;
  }
  let mean = averageColor(vec2f(slot) + 0.5);
  return mean * color.a / max(mean.a, 1e-6);
}

fn isInMovingTile(at: vec2f) -> bool {
  let tile = vec2u(clamp(at, vec2f(), frame.here.grid - 1.0)) / TILE;
  let index = tile.y * ((u32(frame.here.grid.x) + TILE - 1u) / TILE) + tile.x;
  return ((word(tileMask, index / 32u) >> (index % 32u)) & 1u) != 0u;
}

// The blocks that are at home, as a flat picture. A pixel on the edge of the moving tiles belongs to
// both, which leaves no seam.
fn backdropColor(pixel: vec2f) -> vec4f {
  let span = cellsPerPixel();
  let at = (pixel - frame.canvas * 0.5) * span + frame.here.grid * 0.5;
  for (var corner = 0u; isInMovingTile(at + span * (quadCorner(corner) - 0.5)); corner++) {
    if (corner == 3u) { return vec4f(); }
  }
  return averageColor(at);
}
