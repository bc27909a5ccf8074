struct Uniforms {
  radius: f32,
  strength: f32,
}

// The spring's rate while a pointer pushes a block. It is high, so that blocks leave quickly and come back slowly.
const PUSH_RATE = 20.0;

// Each pointer pushes the blocks near the line along which it has moved in this step.
fn push(block: Block, before: Motion, uniforms: Uniforms) -> Motion {
  var motion = before;
  let seen = viewed(restingPlace(block, before) + vec3f(0.0, 0.0, frame.here.cell.z * 0.5), 0.0);
  let at = seen.xy / farness(seen);
  let strength = uniforms.strength;
  let together = grain(block);
  for (var i = 0u; i < u32(frame.pointerCount); i++) {
    let pointer = frame.pointers[i];
    let path = pointer.xy - pointer.zw;
    let away = at - pointer.zw - path * saturate(dot(at - pointer.zw, path) / max(dot(path, path), 1e-12));
    let near = 1.0 - length(away) / uniforms.radius;
    if (near > 0.0) {
      // Near the pointer, fine blocks leave their neighbours, and fly as sand.
      let randoms = mix(together, block.dice, near * near);
      // Large blocks either stay in the picture or are thrown well clear of it. Small ones move by a smooth amount, so
      // that the picture bends like cloth.
      let thrown = 0.02 * near + smoothstep(0.35, 0.55, near + 0.15 * randoms.x) * (0.42 + 0.5 * near);
      let push = mix(thrown, near * near * (2.3 - 1.2 * near), fineness());
      // A push moves blocks outward, where they form a rim round a hole. A pull is weaker near the pointer, so that
      // blocks gather at it.
      let outward = select(away * near * 1.5 / uniforms.radius, away / max(length(away), 1e-6) * push * (0.45 + 0.7 * randoms.w), strength > 0.0);
      // Blocks move toward the viewer more than sideways, so that they pile up over the picture.
      let scatter = (randoms.xyz - vec3f(0.5, 0.5, -0.35)) * vec3f(0.5, 0.5, 0.95) * push;
      motion.goal += (vec3f(outward * strength, 0.0) + scatter * abs(strength)) * uniforms.radius;
      motion.rate = max(motion.rate, mix(motion.rate, PUSH_RATE, saturate(near * 3.0)));
      motion.lift += push * abs(strength) * uniforms.radius * (0.3 + block.dice.z * 1.7);
    }
  }
  return motion;
}
