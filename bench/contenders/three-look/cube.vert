uniform highp sampler2D offsets;
uniform float phase;
uniform int firstRow;

#ifndef CASTING
varying vec3 onCube;
varying vec3 seenByLight;
flat varying vec3 middleAndSolidity;
// In the cube's own axes, which saves turning a normal for each pixel.
flat varying vec3 toKey;
flat varying vec3 toGloss;
#endif

mat3 rotation(vec3 axis, float c, float s) {
  vec3 k = axis * (1.0 - c);
  vec3 t = axis * s;
  return mat3(axis * k.x + vec3(c, t.z, -t.y), axis * k.y + vec3(-t.z, c, t.x), axis * k.z + vec3(t.y, -t.x, c));
}

void main() {
  ivec2 cell = ivec2(gl_VertexID / CORNERS, gl_InstanceID + firstRow);
  vec2 home = homeOf(cell);
  vec3 size = CELL.xyx;

#ifdef MAGNET
  vec3 offset = texelFetch(offsets, cell, 0).xyz;
#if defined(CASTING) || defined(FLAT_AT_HOME)
  if (offset == vec3(0.0)) {
    gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
    return;
  }
#endif
  float angle = length(offset) * 4.0 / RADIUS;
  float solidity = min(angle * 8.0, 1.0);
  vec3 axis = normalize(vec3(-offset.y, offset.x, 0.0) + (diceOf(cell).xyz - 0.5) * (length(offset) + 1e-6));
  mat3 turn = rotation(axis, cos(angle), sin(angle));
  vec3 centre = vec3(home, 0.0) + offset;
  size.z *= solidity;
#else
  float angle = (dot(home, WAY) * FREQUENCY - phase) * 6.2831853;
  float slope = AMPLITUDE * FREQUENCY * 6.2831853 * cos(angle);
  float c = inversesqrt(1.0 + slope * slope);
  float solidity = 1.0;
  mat3 turn = rotation(vec3(WAY.y, -WAY.x, 0.0), c, slope * c);
  vec3 centre = vec3(home, AMPLITUDE * sin(angle) - size.z * 0.5);
  size.xy *= sqrt(1.0 + slope * slope * WAY * WAY * 1.3);
#endif

#ifdef CASTING
  vec3 toViewer = KEY * turn;
#else
  vec3 toViewer = normalize(vec3(0.0, 0.0, EYE) - centre) * turn;
#endif
  // Mirrors the three faces onto the side that is seen.
  vec3 corner = position * (step(0.0, toViewer) * 2.0 - 1.0);
  vec3 place = centre + turn * (corner * size * 0.5);

#ifdef CASTING
  gl_Position = vec4(fromLight(place), 1.0);
#else
  onCube = corner;
  // Moved toward the light, so that a face doesn't shade itself.
  seenByLight = fromLight(place + KEY * (CELL.x * solidity + SHADOW_BIAS));
  middleAndSolidity = vec3(home / PICTURE * 0.5 + 0.5, solidity);
  toKey = KEY * turn;
  toGloss = normalize(toKey + toViewer);
  gl_Position = vec4(place.xy / VIEW, -0.5 * place.z, 1.0 - place.z / EYE);
#endif
}
