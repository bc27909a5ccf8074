uniform sampler2D picture;
uniform highp sampler2D offsets;
// Left, bottom, right and top of where a shadow can fall.
uniform vec4 shaded;
varying vec2 place;

// The page's shadow, and with FLAT_AT_HOME the blocks that lie flat on it.
void main() {
  vec2 inPicture = place / PICTURE * 0.5 + 0.5;
  bool isShaded = all(greaterThan(place, shaded.xy)) && all(lessThan(place, shaded.zw));
#ifdef FLAT_AT_HOME
  if (all(lessThan(abs(place), PICTURE))) {
    if (!isShaded || texelFetch(offsets, ivec2(inPicture * vec2(COLUMNS, ROWS)), 0).xyz == vec3(0.0)) {
      float lit = isShaded ? lightAt(fromLight(vec3(place, 0.0) + KEY * SHADOW_BIAS), 0.012) : 1.0;
      gl_FragColor = vec4(textureLod(picture, inPicture, 0.0).rgb * sqrt(0.4 + 0.6 * lit), 1.0);
      return;
    }
  }
#endif
  float lit = isShaded ? lightAt(fromLight(vec3(place * (1.0 - PAGE_Z / EYE), PAGE_Z)), 0.012) : 1.0;
  gl_FragColor = vec4(0.0, 0.0, 0.0, 0.37 * (1.0 - lit));
}
