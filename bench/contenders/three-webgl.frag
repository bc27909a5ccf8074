varying vec3 color;
varying vec3 place;

void main() {
  gl_FragColor = vec4(color, 1.0);
#ifdef WELDED
  vec3 facing = normalize(cross(dFdx(place), dFdy(place)));
  gl_FragColor.rgb *= 1.0 + (dot(facing, LIGHT) - LIGHT.z) * 0.5;
#endif
}
