varying vec2 place;

// Covers the target, behind everything else.
void main() {
  place = position.xy * VIEW;
  gl_Position = vec4(position.xy, 0.999, 1.0);
}
