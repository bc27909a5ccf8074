// Draws a dark copy of the picture under everything else, for `behind="picture"`.

const BEHIND_BRIGHTNESS = 0.3;

struct BehindVertex {
  @builtin(position) clip: vec4f,
  @location(0) at: vec2f,
}

@vertex
fn behindVertex(@builtin(vertex_index) index: u32) -> BehindVertex {
  let at = (quadCorner(index) * 2.0 - 1.0) * max(frame.here.reach, frame.next.reach);
  return BehindVertex(clipped(viewed(vec3f(at, 0.0), 0.0)), at);
}

// Only the opaque parts of a picture have a copy, which would show through the others and darken them.
fn opaqueColor(source: Source, isNext: bool, picture: texture_2d<f32>, at: vec2f) -> vec4f {
  let share = at / source.reach * vec2f(0.5, -0.5);
  var color = cellColor(picture, source.key, vec2i(clamp((share + 0.5) * source.grid, vec2f(), source.grid - 1.0)));
  if (source.span.x > 0.0) { color = detailAt(source, isNext, share * source.span + 0.5); }
  return color * smoothstep(0.9, 1.0, color.a) * f32(source.modelScale == 0.0 && all(abs(share) <= vec2f(0.5)));
}

@fragment
fn behindFragment(@location(0) at: vec2f) -> @location(0) vec4f {
  let color = mix(opaqueColor(frame.here, false, colors, at), opaqueColor(frame.next, true, nextColors, at), frame.change);
  return darkened(color, 1.0 - BEHIND_BRIGHTNESS);
}
