uniform float phase;
attribute vec4 tint;
varying vec3 color;
varying vec3 place;

void main() {
#ifdef POINT
  int id = gl_VertexID;
#else
  int id = gl_InstanceID;
#endif
#ifdef MESH
  vec2 home = instanceMatrix[3].xy;
#else
  vec2 home = (vec2(id % COLUMNS, id / COLUMNS) + 0.5 - vec2(COLUMNS, ROWS) * 0.5) * vec2(CELL, -CELL);
#endif
  float angle = (dot(home, WAY) * FREQUENCY - phase) * 6.2831853;
  place = vec3(home, AMPLITUDE * sin(angle) - CELL * 0.5);
  color = tint.rgb;

#ifdef POINT
  gl_PointSize = POINT_SIZE;
#else
  float slope = AMPLITUDE * FREQUENCY * 6.2831853 * cos(angle);
  float c = inversesqrt(1.0 + slope * slope);
  vec3 axis = vec3(WAY.y, -WAY.x, 0.0);
  vec3 s = axis * slope * c;
  vec3 k = axis * (1.0 - c);
  mat3 lean = mat3(axis * k.x + vec3(c, 0.0, -s.y), axis * k.y + vec3(0.0, c, s.x), vec3(s.y, -s.x, c));
  place += lean * (position * CELL * sqrt(1.0 + slope * slope * vec3(WAY * WAY, 0.0) * 1.3));
#ifndef WELDED
  color *= 1.0 + (dot(lean * normal, LIGHT) - LIGHT.z) * 0.5;
#endif
#endif
  gl_Position = projectionMatrix * (viewMatrix * vec4(place, 1.0));
}
