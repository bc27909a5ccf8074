struct Uniforms {
  weight: f32,
  // In lifetimes, wrapped at 256.
  phase: f32,
  rate: f32,
  life: f32,
  speed: f32,
  gravity: f32,
}

// The share of a lifetime in flight. For the rest, the block grows back at home.
const FLIGHT = 0.85;

// Each lifetime, a block draws lots. If chosen it is thrown, falls, spins and shrinks.
fn displace(block: Block, before: Pose, uniforms: Uniforms) -> Pose {
  let lives = uniforms.phase + block.dice.w;
  let dice = random(block.id, 256u + u32(lives) % 256u);
  if (dice.w >= uniforms.rate) { return before; }
  let age = fract(lives) / FLIGHT;
  var pose = before;
  var scale = smoothstep(1.0, 1.0 / FLIGHT, age);
  if (age < 1.0) {
    let time = age * uniforms.life * FLIGHT;
    let velocity = (dice.xyz * vec3f(1.2, 0.8, 0.9) + vec3f(block.home.x - 0.6, 0.5, 0.3)) * uniforms.speed;
    let offset = velocity * time - vec3f(0.0, 0.5 * uniforms.gravity * time * time, 0.0);
    pose = tumble(block, before, offset * uniforms.weight, 1.0);
    scale = 1.0 - age * age * age;
  }
  pose.size *= mix(1.0, scale, uniforms.weight);
  return pose;
}
