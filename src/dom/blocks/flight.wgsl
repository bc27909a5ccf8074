// Both pictures fill one box, which travels from the one element to the other. Each block goes the same way in its own
// time, a little ahead of that box or behind it. flight-effect.ts fills these in order.
struct Uniforms {
  progress: f32,
  // The middle and half the size of each element's picture.
  fromX: f32,
  fromY: f32,
  fromWidth: f32,
  fromHeight: f32,
  toX: f32,
  toY: f32,
  toWidth: f32,
  toHeight: f32,
  bowX: f32,
  bowY: f32,
  // 0 while a pair of blocks still moves as the one that it has split from, and 1 once each is by itself.
  partedX: f32,
  partedY: f32,
  lift: f32,
  absorbs: f32,
}

// The random numbers of the block that a cell was part of before it split along the axes for which `halved` is 1.
fn diceOf(cell: vec2u, halved: vec2u) -> vec4f {
  let grid = vec2u(frame.here.grid) >> halved;
  let at = cell >> halved;
  return random(at.y * grid.x + at.x + (grid.x * 521u + grid.y) * 4099u, 7u);
}

fn turned(point: vec3f, turn: vec3f) -> vec3f {
  let angle = length(turn);
  let axis = turn / max(angle, 1e-9);
  return mix(axis * dot(axis, point), point, cos(angle)) + cross(axis, point) * sin(angle);
}

fn travel(block: Block, before: Pose, goal: Pose, uniforms: Uniforms) -> Pose {
  let start = vec4f(uniforms.fromX, uniforms.fromY, uniforms.fromWidth, uniforms.fromHeight);
  let end = vec4f(uniforms.toX, uniforms.toY, uniforms.toWidth, uniforms.toHeight);
  let parted = vec2f(uniforms.partedX, uniforms.partedY);
  let columns = u32(frame.here.grid.x);
  let cell = vec2u(block.id % columns, block.id / columns);
  let dice = mix(
    mix(diceOf(cell, vec2u(1u, 1u)), diceOf(cell, vec2u(0u, 1u)), parted.x),
    mix(diceOf(cell, vec2u(1u, 0u)), diceOf(cell, vec2u(0u, 0u)), parted.x),
    parted.y,
  );
  // Until it has parted, a block keeps its place in the larger one, and all else is worked out for the middle of that.
  let within = (vec2f(cell % vec2u(2u)) - 0.5) * (1.0 - parted);
  let place = ((vec2f(cell) + 0.5 - within) / frame.here.grid * 2.0 - 1.0) * vec2f(1.0, -1.0);

  // The side that is nearest to the target leaves first. Over a long way the rest follow closely, or the picture would
  // be drawn out into a string.
  let path = end.xy - start.xy;
  let way = normalize(path + vec2f(1e-4, 0.0));
  let extent = dot(start.zw + end.zw, vec2f(0.5));
  let behind = 0.5 - 0.5 * dot(place, way) / dot(abs(way), vec2f(1.0));
  let own = staggered(uniforms.progress, mix(behind, dice.w, 0.14), clamp(0.3 * extent / (length(path) + 1e-4), 0.05, 0.3));
  let t = eased(own, smoothstep(0.0, 1.0, own));
  let rect = mix(start, end, t);
  let cellSize = rect.zw * 2.0 / frame.here.grid;
  let side = sqrt(cellSize.x * cellSize.y * (2.0 - parted.x) * (2.0 - parted.y));

  // Most blocks only rock, in a wave, so that the picture can still be read. A few tumble, most of them at the back.
  let loose = sin(own * TAU * 0.5) * sin(own * TAU * 0.5);
  let wild = smoothstep(0.75, 1.1, dice.z + 0.25 * behind * behind);
  let wave = sin(behind * 7.0 - own * 9.0 + dot(place, vec2f(-way.y, way.x)) * 1.5);
  let turn = (vec3f(-way.y, way.x, 0.0) * (0.3 + 0.25 * wave) + (dice.yxw - 0.5) * (0.7 + 3.5 * wild)) * loose;
  let scatter = (dice.xyz - vec3f(0.5, 0.5, 0.2)) * side * (0.45 + 2.2 * wild) * loose;
  let bow = vec2f(uniforms.bowX, uniforms.bowY) * 4.0 * t * (1.0 - t);
  let height = (uniforms.lift + 0.5 * side * wave) * loose;

  // The sharper picture is kept for longer.
  let halfWay = 0.5 + 0.25 * (start.z - end.z) / (start.z + end.z);
  let change = smoothstep(halfWay - 0.12, halfWay + 0.12, t);
  var pose = blend(before, goal, change);
  var scale = mix(sign(before.size.x), sign(goal.size.x), change) * (1.0 - uniforms.absorbs * smoothstep(0.8, 1.0, own));
  // Blocks grow a little as they come loose, or the page would show through the cracks as bright lines.
  scale *= 1.0 + 0.1 * saturate(loose * 8.0);
  pose.size = vec3f(cellSize, side) * scale;
  pose.turn = turn;
  pose.center = vec3f(rect.xy + place * rect.zw + bow, height - side * 0.5) + scatter;
  pose.center += turned(vec3f(within * cellSize * vec2f(1.0, -1.0), 0.0), turn) * scale;
  return pose;
}
