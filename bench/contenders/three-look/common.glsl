// Lengths are fractions of the picture's width, from its centre, with z toward the viewer.
const vec3 KEY = vec3(-0.35, 0.45, 0.8216);
const vec2 SHADOW_VIEW = VIEW + 0.06;
// Nearer than this, a block casts no shadow: a wide blur would draw a halo round one that has barely lifted.
const float SHADOW_BIAS = 0.012;

vec2 homeOf(ivec2 cell) {
  return (vec2(cell) + 0.5) * CELL - PICTURE;
}

vec4 diceOf(ivec2 cell) {
  uvec4 bits = uint(cell.y * COLUMNS + cell.x + 1) * uvec4(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu);
  bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
  return vec4(bits >> 8) / 16777216.0;
}

// Clip space, as the light sees it.
vec3 fromLight(vec3 place) {
  return vec3((place.xy - place.z * KEY.xy / KEY.z) / SHADOW_VIEW, -place.z);
}
