// Draws the flat picture as one quad, which is a pixel larger than the picture on every side.

struct BackdropVertex {
  @builtin(position) clip: vec4f,
  @location(0) pixel: vec2f,
}

fn quadCorner(index: u32) -> vec2f {
  return vec2f(vec2u(index % 2u, index / 2u));
}

@vertex
fn backdropVertex(@builtin(vertex_index) index: u32) -> BackdropVertex {
  let pixel = (quadCorner(index) * 2.0 - 1.0) * (frame.here.reach * frame.zoom + 1.0);
  return BackdropVertex(vec4f(pixel / frame.canvas * vec2f(2.0, -2.0), 1.0 - NEAR / BACKDROP_FARNESS, 1.0), pixel + frame.canvas * 0.5);
}

@fragment
fn backdropFragment(quad: BackdropVertex) -> @location(0) vec4f {
  let color = backdropColor(floor(quad.pixel) + 0.5);
  if (!has(STILL) && color.a == 0.0) { discard; }
  return color;
}
