struct Uniforms {
  progress: f32,
  angle: f32,
}

// A ragged front sweeps across. Blocks stream after it on the wind, and shrink to nothing.
fn displace(block: Block, before: Pose, uniforms: Uniforms) -> Pose {
  let angle = radians(uniforms.angle);
  let way = vec2f(cos(angle), sin(angle));
  let along = dot(block.home.xy, way) / dot(frame.here.reach, abs(way)) * 0.5 + 0.5;
  let across = dot(block.home.xy, vec2f(-way.y, way.x));
  let ragged = 0.5 + 0.3 * sin(across * 13.0 + along * 5.0) + 0.2 * sin(across * 31.0);
  let dice = grain(block);
  let own = staggered(uniforms.progress, saturate(along) * 0.8 + ragged * 0.08 + dice.w * 0.12, 0.6);
  let t = eased(own, own * (0.3 + 0.7 * own));
  let swirl = sin(along * 9.0 + t * 4.0 + across * 6.0) * 0.07 * t;
  let wind = vec3f(way * 0.26 + vec2f(0.0, 0.14) + vec2f(-way.y, way.x) * swirl, 0.2);
  var pose = tumble(block, before, (wind + (mix(dice.xyz, block.dice.xyz, own) - 0.5) * 0.2) * t, 1.0);
  pose.size *= 1.0 - own * (0.45 + 0.55 * own);
  return pose;
}
