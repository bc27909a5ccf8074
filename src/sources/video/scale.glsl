#version 300 es
// The counterpart of scale.wgsl.
precision highp float;
uniform vec2 scaling[3];
uniform highp sampler2D video;
uniform highp sampler2D mask;
uniform bool convertsToP3;
out vec4 color;

// Both colour spaces have the same curve, and differ only in their primaries.
vec3 toP3(vec3 srgb) {
  vec3 light = mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
  light *= mat3(0.8225, 0.1775, 0.0, 0.0332, 0.9668, 0.0, 0.0171, 0.0724, 0.9105);
  return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

void main() {
  vec2 corner = scaling[0], size = scaling[1], reads = scaling[2];
  vec4 sum = vec4(0.0);
  for (float y = 0.5; y < reads.y; y += 1.0) {
    for (float x = 0.5; x < reads.x; x += 1.0) {
      vec2 point = floor(gl_FragCoord.xy) + vec2(x, y) / reads;
      sum += textureLod(video, (point - corner) / size, 0.0);
    }
  }
  color = sum / (reads.x * reads.y);
  if (convertsToP3 && color.a > 0.0) color.rgb = toP3(color.rgb / color.a) * color.a;
  color *= texelFetch(mask, ivec2(gl_FragCoord.xy), 0).a;
}
