// In view space the picture lies in z = 0 and the eye is on the z axis.

// The flat picture is drawn very slightly behind the blocks that are at home, so that they win the depth test.
const BACKDROP_FARNESS = 1.00002;

// A point's distance from the eye, divided by the picture's. Dividing x and y by this gives perspective.
fn farness(point: vec3f) -> f32 {
  return 1.0 - point.z / frame.eye.z;
}

// Transforms a point to view space. A point that comes very near the eye is held back, so that nothing within `radius`
// of it is cut by the near plane.
fn viewed(point: vec3f, radius: f32) -> vec3f {
  let seen = (frame.view * vec4f(point, 1.0)).xyz;
  let knee = max(frame.eye.z * 0.375 - radius * 0.5, 0.01);
  let over = max(seen.z - knee, 0.0);
  return vec3f(seen.xy, seen.z - over + over * knee / (over + knee));
}

// The near plane, as a share of the distance to the picture. There is no far plane: depth approaches 1 at infinity.
const NEAR = 0.2;

// Transforms a point from view space to clip space.
fn clipped(point: vec3f) -> vec4f {
  let w = farness(point);
  return vec4f((point.xy * frame.zoom + (frame.middle - frame.canvas * 0.5) * vec2f(w, -w)) * 2.0 / frame.canvas, w - NEAR, w);
}

// A position outside clip space. A triangle whose vertices are all here is not drawn.
const NOWHERE = vec4f(2.0, 2.0, 2.0, 1.0);
