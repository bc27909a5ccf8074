struct Uniforms {
  progress: f32,
  sweep: f32,
  originX: f32,
  originY: f32,
  angle: f32,
}

// Returns the wind's direction (xy), and the block's position along (z) and across (w) that direction.
fn windCoordinates(block: Block, uniforms: Uniforms) -> vec4f {
  let angle = radians(uniforms.angle);
  let way = vec2f(cos(angle), sin(angle));
  let along = dot(block.home.xy, way) / dot(frame.here.reach, abs(way)) * 0.5 + 0.5;
  return vec4f(way, along, dot(block.home.xy, vec2f(-way.y, way.x)));
}

// An uneven edge sweeps across the picture, and each block starts when it passes. This returns the block's progress
// since then, from 0 to 1.
fn ownProgress(block: Block, before: Pose, uniforms: Uniforms) -> f32 {
  let at = windCoordinates(block, uniforms).zw;
  let ragged = 0.5 + 0.3 * sin(at.y * 13.0 + at.x * 5.0) + 0.2 * sin(at.y * 31.0);
  let front = saturate(at.x) * 0.8 + ragged * 0.08 + grain(block).w * 0.12;
  return staggered(uniforms.progress, swept(block, before, uniforms.sweep, vec2f(uniforms.originX, uniforms.originY), front), 0.6);
}

// Blocks drift away with the wind, and shrink to nothing.
fn displace(block: Block, before: Pose, uniforms: Uniforms) -> Pose {
  let at = windCoordinates(block, uniforms);
  let way = at.xy;
  let randoms = grain(block);
  let own = ownProgress(block, before, uniforms);
  let t = eased(own, own * (0.3 + 0.7 * own));
  let swirl = sin(at.z * 9.0 + t * 4.0 + at.w * 6.0) * 0.07 * t;
  let wind = vec3f(way * 0.14 + vec2f(0.0, 0.1) + vec2f(-way.y, way.x) * swirl, 0.26);
  var pose = tumble(block, before, (wind + (mix(randoms.xyz, block.dice.xyz, own) - 0.5) * 0.24) * t, 1.0);
  // Some blocks vanish early, which thins the cloud while the rest are still large enough to look like cubes.
  pose.size *= 1.0 - smoothstep(0.1, mix(0.5, 1.0, sqrt(block.dice.y)), own);
  return pose;
}

// As a transition, the old blocks blow away and the new ones come up from under them.
fn travel(block: Block, before: Pose, goal: Pose, uniforms: Uniforms) -> Pose {
  if (goal.size.x == 0.0) { return displace(block, before, uniforms); }
  let own = ownProgress(block, before, uniforms);
  var pose = goal;
  pose.center.z -= goal.size.z * (1.0 - smoothstep(0.0, 0.3, own));
  pose.size *= smoothstep(0.0, 0.06, own);
  return pose;
}
