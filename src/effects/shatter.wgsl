struct Uniforms {
  progress: f32,
  sweep: f32,
  originX: f32,
  originY: f32,
  force: f32,
}

// The picture cracks like glass, along rays and rings. Each shard is thrown as one, crumbles, and falls.
fn displace(block: Block, before: Pose, uniforms: Uniforms) -> Pose {
  let origin = vec2f(uniforms.originX, uniforms.originY);
  let away = block.home.xy - origin + 1e-5;
  let far = length(away) / length(frame.here.reach + abs(origin));
  let ray = u32((atan2(away.y, away.x) / TAU + 0.5) * 13.0);
  let ring = u32(sqrt(far) * 4.0 + random(ray, 2u).x);
  let shard = random(ray * 8u + ring, 3u);
  let order = swept(block, before, uniforms.sweep, origin, saturate(far) * 0.75 + shard.w * 0.25);
  let t = staggered(uniforms.progress, order, 0.3);
  let thrown = eased(t, t * (2.0 - t)) * uniforms.force * (1.25 - 0.75 * saturate(far));
  let burst = vec3f(normalize(away) * (0.35 + 0.65 * shard.x), 0.3 + shard.z) + (grain(block).xyz - 0.5) * 0.7 * t;
  var pose = tumble(block, before, burst * thrown, 0.8);
  pose.center.y -= t * t * (frame.here.reach.y * 2.0 + 0.3);
  // Within a box, the shards crumble away as they fly, the outermost first, so few reach its edge. On the page they fly on.
  let isBoxed = frame.bleed > 0.0;
  let outerness = smoothstep(0.6, 1.15, length(block.place * 2.0 - 1.0));
  let life = block.dice.w * block.dice.w;
  let end = select(1.0, mix(0.7 + 0.3 * life, 0.05 + 0.95 * life * life, outerness), isBoxed);
  pose.size *= 1.0 - smoothstep(end * select(0.8, 0.5, isBoxed), end, t);
  return pose;
}
