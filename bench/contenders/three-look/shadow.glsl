uniform highp sampler2DShadow shadowMap;

// Five filtered taps on a turned disc, as in three.js's own soft shadows.
float lightAt(vec3 seen, float blur) {
  vec3 at = seen * 0.5 + 0.5;
  float angle = 6.2831853 * fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
  vec2 way = vec2(cos(angle), sin(angle));
  float sum = 0.0;
  for (int tap = 0; tap < 5; tap++) {
    vec2 offset = way * sqrt((float(tap) + 0.5) / 5.0) * blur * 0.5 / SHADOW_VIEW;
    sum += textureLod(shadowMap, vec3(at.xy + offset, at.z), 0.0);
    // The golden angle.
    way = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * way;
  }
  return sum / 5.0;
}
