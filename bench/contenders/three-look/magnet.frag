uniform highp sampler2D offsets;
uniform vec2 pointer;
uniform float seconds;

// One step of one block. An offset of exactly zero means that it is home.
void main() {
  ivec2 cell = ivec2(gl_FragCoord.xy);
  vec3 offset = texelFetch(offsets, cell, 0).xyz;
  vec2 away = homeOf(cell) - pointer;
  float near = max(1.0 - length(away) / RADIUS, 0.0);
  vec4 dice = diceOf(cell);
  vec2 aside = away / max(length(away), 1e-6) * (0.45 + 0.7 * dice.w) + (dice.xy - 0.5) * 0.5;
  vec3 goal = vec3(aside, 0.47 + 1.35 * dice.z) * near * (0.4 + 0.6 * near) * RADIUS;
  float rate = mix(RETURN_RATE, 20.0, min(near * 3.0, 1.0));
  offset = mix(goal, offset, exp(-rate * seconds));
  gl_FragColor = vec4(near == 0.0 && length(offset) < 3e-4 ? vec3(0.0) : offset, 1.0);
}
