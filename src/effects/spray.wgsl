struct Uniforms {
  weight: f32,
  // The time in lifetimes. It wraps at 256.
  phase: f32,
  rate: f32,
  life: f32,
  speed: f32,
  gravity: f32,
}

// In each lifetime, a block gives off a copy with the probability `rate`. That is thrown, and then falls, spins and
// shrinks. The block itself stays, so the picture is always whole.
fn displace(block: Block, before: Pose, uniforms: Uniforms) -> Pose {
  if (block.isCopy == 0.0) { return before; }
  let lives = uniforms.phase + block.dice.w;
  let randoms = random(block.id, 256u + u32(lives) % 256u);
  let age = fract(lives);
  let time = age * uniforms.life;
  let velocity = (randoms.xyz * vec3f(1.2, 0.8, 0.9) + vec3f(block.home.x - 0.6, 0.5, 0.3)) * uniforms.speed;
  var pose = tumble(block, before, velocity * time - vec3f(0.0, 0.5 * uniforms.gravity * time * time, 0.0), 1.0);
  pose.size *= (1.0 - age * age * age) * uniforms.weight * f32(randoms.w < uniforms.rate);
  return pose;
}
