struct Uniforms {
  weight: f32,
  // The time in cycles of the wave. It wraps at 1.
  phase: f32,
  amplitude: f32,
  frequency: f32,
}

// Blocks ride a sine wave along z and lean with its slope, which is what catches the light.
fn displace(block: Block, before: Pose, uniforms: Uniforms) -> Pose {
  let way = vec2f(0.8, -0.6);
  let amplitude = uniforms.amplitude * uniforms.weight;
  let angle = (fract(dot(block.home.xy, way) * uniforms.frequency - uniforms.phase + 0.5) - 0.5) * TAU;
  let slope = clamp(amplitude * uniforms.frequency * TAU * cos(angle), -1.0, 1.0);
  var pose = before;
  pose.center.z += amplitude * sin(angle);
  pose.turn += vec3f(way.y, -way.x, 0.0) * atan(slope);
  // A slope is longer than the flat picture under it, so blocks are stretched to leave no gaps.
  pose.size *= sqrt(1.0 + slope * slope * vec3f(way * way, 0.0) * 1.3);
  // On a crest, the fronts of neighbouring blocks tilt apart, so they grow a little more there.
  let fan = amplitude * uniforms.frequency * uniforms.frequency * TAU * TAU * frame.here.cell.z * 0.5 * sin(angle);
  pose.size *= 1.0 + clamp(fan, 0.0, 0.2) * vec3f(way * way + 0.3, 0.0);
  pose.solidity += amplitude / frame.here.cell.z;
  return pose;
}
