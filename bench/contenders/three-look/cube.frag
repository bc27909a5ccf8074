uniform sampler2D picture;
varying vec3 onCube;
varying vec3 seenByLight;
flat varying vec3 middleAndSolidity;
flat varying vec3 toKey;
flat varying vec3 toGloss;

void main() {
  float solidity = middleAndSolidity.z;
  // Multisampling reads past a face's edge.
  vec3 at = clamp(onCube, -1.0, 1.0);
  vec3 color = texture2D(picture, middleAndSolidity.xy + at.xy * 0.5 / vec2(COLUMNS, ROWS)).rgb;
  // The outer fifth of a face bends toward its neighbours, as a bevel.
  vec3 normal = normalize(mix(vec3(0.0, 0.0, 1.0), sign(at) * max(abs(at) - 0.8, 0.0) * 5.0, solidity));
  float lit = lightAt(seenByLight, 0.006);
  float light = 0.4 + 0.6 * lit * max(dot(normal, toKey), 0.0) / KEY.z;
  float gloss = 0.12 * solidity * lit * pow(max(dot(normal, toGloss), 0.0), 48.0);
  gl_FragColor = vec4(sqrt(color * color * light + gloss), 1.0);
}
