// Puts each block where the solver in src/topple/ has its body. As the timeline goes back, it flies home from there.
struct Uniforms {
  progress: f32,
}

fn displace(block: Block, before: Pose, uniforms: Uniforms) -> Pose {
  // `poseOfBody` in solver.wgsl says what these two texels hold. Before the first fall there is only one blank one.
  let texel = min(vec2u(block.id % 256u * 2u, block.id / 256u), textureDimensions(simulated) - 1u);
  let place = bitcast<vec4f>(textureLoad(simulated, texel, 0));
  if (place.w == 0.0) { return before; }
  let turn = bitcast<vec4f>(textureLoad(simulated, texel + vec2u(1u, 0u), 0));

  var fallen = before;
  fallen.center = place.xyz;
  fallen.turn = turn.xyz;
  fallen.facing = vec3f();
  fallen.solidity = 1.0;
  // The core shrinks a block whose cell is partly clear, but here it must stay as large as its body.
  let cover = mix(1.0, max(before.color.a, 0.25), saturate(length(turn.xyz)));
  fallen.size = vec3f(max(place.w, 0.0) / sqrt(cover)) * sign(before.size.x);

  // The top of the picture comes home first. Blocks rise toward the viewer on the way, and so pass over those that lie.
  let away = staggered(saturate(uniforms.progress / turn.w), block.place.y * 0.7 + block.dice.w * 0.3, 0.55);
  let t = eased(away, smoothstep(0.0, 1.0, away));
  var pose = blend(before, fallen, t);
  pose.center += vec3f((block.dice.xy - 0.5) * 0.08, 0.1) * 4.0 * t * (1.0 - t);
  return pose;
}
