struct Uniforms {
  height: f32,
  width: f32,
  // Four numbers for each ring: the x and y of its middle, its radius and its strength.
  rings: f32,
}

// A ring has three crests, each lower than the one before. This returns the downhill slope (xy) and the height (z) at a
// point that lies `away` from its middle.
fn ring(away: vec2f, radius: f32, width: f32) -> vec3f {
  let behind = clamp((radius - length(away)) / width, 0.0, 3.0);
  let phase = fract(behind) * 2.0 - 1.0;
  let crest = 1.0 - abs(phase);
  let downhill = away / (length(away) + 0.01) * phase * (crest * -12.0) / width;
  return vec3f(downhill, smoothstep(0.0, 1.0, crest)) * (1.0 - behind / 3.0);
}

// Blocks grow into pillars, so that the page doesn't show between them. They lean a little, which catches the light.
fn displace(block: Block, before: Pose, uniforms: Uniforms) -> Pose {
  let list = uniforms.rings;
  var rings = vec3f();
  for (var at = 0u; at < dataLength(list); at += 4u) {
    let away = block.home.xy - vec2f(dataAt(list, at), dataAt(list, at + 1u));
    rings += ring(away, dataAt(list, at + 2u), uniforms.width) * dataAt(list, at + 3u) * uniforms.height;
  }
  let rise = rings.z * (0.93 + 0.14 * grain(block).x);
  // A block that another effect has turned only rises. As a pillar, it would look like a stick.
  let isUpright = 1.0 - smoothstep(0.02, 0.2, length(before.turn));
  let growth = rise * sign(before.size.z) * f32(frame.here.modelScale == 0.0) * isUpright;
  var pose = before;
  pose.center.z += rise - growth * 0.5;
  pose.size.z += growth;
  let lean = vec3f(-rings.y, rings.x, 0.0) * 0.2 / (1.0 + length(rings.xy));
  pose.turn += lean;
  // Leaning opens cracks, which this closes.
  pose.size *= 1.0 + vec3f(0.3, 0.3, 0.0) * length(lean);
  // Blocks on a slope are darker, because their higher neighbours block some of the light.
  pose.color *= vec4f(vec3f(1.0 - 0.2 * saturate(length(rings.xy) * 0.8)), 1.0);
  pose.solidity += rise * 4.0 / frame.here.cell.z;
  return pose;
}
