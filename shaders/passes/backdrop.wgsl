// Draws the flat picture as a grid of patches. Most of them have no hole and no shadow, and a pass with the PLAIN flag
// only copies the picture to those. A pass without the flag draws the others.

struct BackdropVertex {
  @builtin(position) clip: vec4f,
  // The place in the picture, in cells.
  @location(0) at: vec2f,
  // The coordinates in the detail texture (xy) and on the shadow map (zw).
  @location(1) places: vec4f,
}

fn quadCorner(index: u32) -> vec2f {
  return vec2f(vec2u(index & 1u, index >> 1u));
}

// The corner of a patch for a vertex index. A patch is two triangles.
fn patchCorner(index: u32) -> vec2f {
  return quadCorner(index % 3u + index % 6u / 3u);
}

// The pixel at a corner of the grid. It is a whole one, so that the patches of both passes meet exactly.
fn patchPixel(corner: vec2f) -> vec2f {
  let half = select(frame.here.reach * frame.zoom + 1.0, 0.5 / placesPerPixel().xy, has(PHOTO));
  return floor((corner / f32(PICTURE_PATCHES) * 2.0 - 1.0) * half + frame.middle + 0.49);
}

@vertex
fn backdropVertex(@builtin(vertex_index) index: u32) -> BackdropVertex {
  let first = vec2f(vec2u(index / 6u % PICTURE_PATCHES, index / 6u / PICTURE_PATCHES));
  let low = patchPixel(first);
  let high = patchPixel(first + 1.0);
  let pixel = mix(low, high, patchCorner(index));
  let fromMiddle = pixel - frame.middle;
  var clip = vec4f((pixel / frame.canvas - 0.5) * vec2f(2.0, -2.0), 1.0 - NEAR / BACKDROP_FARNESS, 1.0);
  if (!has(STILL) && has(PLAIN) == (hasShadow(pixelOnShadowMap(low), pixelOnShadowMap(high)) || hasHoles(low, high))) { clip = NOWHERE; }
  return BackdropVertex(clip, inCells(pixel), vec4f(fromMiddle * placesPerPixel().xy + 0.5, pixelOnShadowMap(pixel)));
}

@fragment
fn backdropFragment(@location(0) at: vec2f, @location(1) places: vec4f) -> @location(0) vec4f {
  let color = backdropColor(at, places);
  // Where there is no picture, no depth may be written, or that would hide the blocks behind it.
  if (!has(STILL) && (!has(PLAIN) || !isOpaque()) && color.a == 0.0) { discard; }
  return color;
}
