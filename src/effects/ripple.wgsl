struct Uniforms {
  height: f32,
  width: f32,
  // Each ring is packed into two numbers. `place` has its x and y in 12 bits each. `state` has its radius in 16 bits
  // and its strength in 8.
  placeA: f32, stateA: f32,
  placeB: f32, stateB: f32,
  placeC: f32, stateC: f32,
  placeD: f32, stateD: f32,
  placeE: f32, stateE: f32,
  placeF: f32, stateF: f32,
}

const LAST_RADIUS = 1.5;

// A ring has three crests, each lower than the one before, which fade as they spread. This returns the downhill slope
// (xy) and the height (z) at a point.
fn ring(at: vec2f, place: f32, state: f32, width: f32) -> vec3f {
  let away = at - vec2f(vec2u(u32(place) >> 12u, u32(place) & 4095u)) / 1024.0 + 2.0;
  let run = f32(u32(state) >> 8u) / 65535.0;
  let behind = clamp((run * LAST_RADIUS - length(away)) / width, 0.0, 3.0);
  let phase = fract(behind) * 2.0 - 1.0;
  let crest = 1.0 - abs(phase);
  let downhill = away / (length(away) + 0.01) * phase * (crest * -12.0) / width;
  return vec3f(downhill, smoothstep(0.0, 1.0, crest)) * (1.0 - behind / 3.0) * (1.0 - run) * f32(u32(state) & 255u) / 50.0;
}

// Blocks grow into pillars, so that the page doesn't show between them. They lean a little, which catches the light.
fn displace(block: Block, before: Pose, uniforms: Uniforms) -> Pose {
  let at = block.home.xy;
  let width = uniforms.width;
  let rings = uniforms.height * (ring(at, uniforms.placeA, uniforms.stateA, width) + ring(at, uniforms.placeB, uniforms.stateB, width)
    + ring(at, uniforms.placeC, uniforms.stateC, width) + ring(at, uniforms.placeD, uniforms.stateD, width)
    + ring(at, uniforms.placeE, uniforms.stateE, width) + ring(at, uniforms.placeF, uniforms.stateF, width));
  let rise = rings.z * (0.93 + 0.14 * grain(block).x);
  let growth = rise * sign(before.size.z) * f32(frame.here.modelScale == 0.0);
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
