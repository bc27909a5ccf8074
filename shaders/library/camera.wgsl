// In view space the picture lies in z = 0 and the eye is on the z axis.
const EYE = vec3f(0.0, 0.0, EYE_DISTANCE);
// The flat picture lies a hair behind the blocks that are at home.
const BACKDROP_FARNESS = 1.00002;

// How many times as far from the eye as the picture.
fn farness(point: vec3f) -> f32 {
  return 1.0 - point.z / EYE.z;
}

// Keeps all within `radius` of a point at a farness of 0.25 or more, so nothing meets the near plane.
fn viewed(point: vec3f, radius: f32) -> vec3f {
  let seen = (frame.view * vec4f(point, 1.0)).xyz;
  let knee = max(0.75 - radius * 0.5, 0.01);
  let over = max(seen.z - knee, 0.0);
  return vec3f(seen.xy, seen.z - over + over * knee / (over + knee));
}

// There is no far plane: depth nears 1 at infinity.
const NEAR = 0.2;

fn clipped(point: vec3f) -> vec4f {
  let w = farness(point);
  return vec4f(point.xy * 2.0 * frame.zoom / frame.canvas, w - NEAR, w);
}

const NOWHERE = vec4f(2.0, 2.0, 2.0, 1.0);
