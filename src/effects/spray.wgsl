struct Uniforms {
  weight: f32,
  // The time in lifetimes. It wraps at 256.
  phase: f32,
  rate: f32,
  life: f32,
  speed: f32,
  gravity: f32,
}

// A block is in the air for this share of its lifetime. For the rest, it grows back at home.
const FLIGHT = 0.85;

// In each lifetime, a block is chosen with the probability `rate`. A chosen block is thrown, and then falls, spins and
// shrinks.
fn displace(block: Block, before: Pose, uniforms: Uniforms) -> Pose {
  let lives = uniforms.phase + block.dice.w;
  let randoms = random(block.id, 256u + u32(lives) % 256u);
  if (randoms.w >= uniforms.rate) { return before; }
  let age = fract(lives) / FLIGHT;
  var pose = before;
  var scale = smoothstep(1.0, 1.0 / FLIGHT, age);
  if (age < 1.0) {
    let time = age * uniforms.life * FLIGHT;
    let velocity = (randoms.xyz * vec3f(1.2, 0.8, 0.9) + vec3f(block.home.x - 0.6, 0.5, 0.3)) * uniforms.speed;
    let offset = velocity * time - vec3f(0.0, 0.5 * uniforms.gravity * time * time, 0.0);
    pose = tumble(block, before, offset * uniforms.weight, 1.0);
    scale = 1.0 - age * age * age;
  }
  pose.size *= mix(1.0, scale, uniforms.weight);
  return pose;
}
