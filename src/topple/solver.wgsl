// Rigid cubes that collide. Each body reads its neighbours and writes only itself, so WebGL2 can run it too.
// Lengths are in sides of a cube, from the middle of the element's box as the viewer sees it, with y up. Time is in steps.

// scene.ts says what each texel of `scene` holds.
@group(0) @binding(0) var scene: texture_2d<u32>;
@group(0) @binding(1) var places: texture_2d<u32>;
@group(0) @binding(2) var turns: texture_2d<u32>;
@group(0) @binding(3) var velocities: texture_2d<u32>;
@group(0) @binding(4) var spins: texture_2d<u32>;
// The nearest eleven bodies, and then a bit for each obstacle that is near.
@group(0) @binding(5) var nearest: texture_2d<u32>;
@group(0) @binding(6) var nearer: texture_2d<u32>;
@group(0) @binding(7) var near: texture_2d<u32>;
// The distances from the obstacles that are not boxes, one after the other.
@group(0) @binding(8) var distances: texture_2d<u32>;

// These must be as in constants.ts.
const ROW = 256u;
const WIDE_ROW = 4096u;
const STEPS_A_ROUND = 6.0;
const TOP_SPEED = 0.117;
const STIFFNESS = 0.22;
const CELL = 0.7;
const GONE = 1e9;
const ID_BITS = 18u;
const FIRST_POINTER = 9u;
const FIRST_OBSTACLE = 16u;

const ID_MASK = (1u << ID_BITS) - 1u;
const NOBODY = 0xffffffffu;
// The radius of a cube's edges.
const ROUNDING = 0.06;
// A cube is this much easier to turn than to move. A true one has 6, which would need shorter steps.
const EASE_OF_TURNING = 4.0;

struct Body {
  place: vec3f,
  // The steps until it lets go. It counts on below 0.
  wait: f32,
  turn: vec4f,
  velocity: vec3f,
  // The seconds for which it has been jostling among others. The longer, the more readily it sleeps.
  calm: f32,
  spin: vec3f,
  // How many things it touched in the last step. It is negative until it has been clear of the obstacles, as a picture
  // may begin behind a headline.
  touches: f32,
}

// What the contacts of one step add up to.
struct Forces {
  push: vec3f,
  twist: vec3f,
  load: f32,
  count: f32,
  calm: f32,
}

fn setting(index: u32) -> vec4f {
  return bitcast<vec4f>(textureLoad(scene, vec2u(index, 0u), 0));
}

fn texelOf(id: u32) -> vec2u {
  return vec2u(id % ROW, id / ROW);
}

fn placeOf(id: u32) -> vec4f {
  return bitcast<vec4f>(textureLoad(places, texelOf(id), 0));
}

fn bodyOf(id: u32) -> Body {
  let place = placeOf(id);
  let velocity = bitcast<vec4f>(textureLoad(velocities, texelOf(id), 0));
  let spin = bitcast<vec4f>(textureLoad(spins, texelOf(id), 0));
  return Body(place.xyz, place.w, bitcast<vec4f>(textureLoad(turns, texelOf(id), 0)), velocity.xyz, velocity.w, spin.xyz, spin.w);
}

// The steps so far. Every body counts them, so that no pass needs a uniform of its own.
fn clock() -> f32 {
  return setting(0u).w - placeOf(0u).w;
}

fn axesOf(turn: vec4f) -> mat3x3f {
  let u = turn.xyz * 2.0;
  let w = u * turn.w;
  let c = 2.0 * turn.w * turn.w - 1.0;
  return mat3x3f(u * turn.x + vec3f(c, w.z, -w.y), u * turn.y + vec3f(-w.z, c, w.x), u * turn.z + vec3f(w.y, -w.x, c));
}

fn product(a: vec4f, b: vec4f) -> vec4f {
  return vec4f(a.w * b.xyz + b.w * a.xyz + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

// Finding neighbours. Once a round, each body writes its id into its cell of a grid, with the number of the round, so
// that the grid never has to be cleared. Two bodies can share a cell, so the grid is shifted from round to round.

fn roundNumber() -> u32 {
  return u32(clock() / STEPS_A_ROUND + 0.5) + 1u;
}

fn cellOf(place: vec3f, lap: u32) -> vec3i {
  let shift = fract(f32(lap % 1024u) * vec3f(0.819, 0.671, 0.55));
  return vec3i(floor((place - vec3f(0.0, 0.0, setting(1u).z)) / CELL + shift));
}

// The grid wraps round, as a page may be far longer than it. `layers` has its columns, its depth and its size.
fn gridIndex(cell: vec3i, layers: vec3f) -> u32 {
  return bitcast<u32>((cell.y * i32(layers.x) + cell.x) * i32(layers.y) + cell.z) & (u32(layers.z) - 1u);
}

// Where a body goes in the grid, and what it writes there. A body that is gone writes 0.
fn gridEntryOf(id: u32) -> vec2u {
  let place = placeOf(id).xyz;
  if (place.x >= GONE) { return vec2u(); }
  let lap = roundNumber();
  return vec2u(gridIndex(cellOf(place, lap), setting(3u).xyz), (lap << ID_BITS) | id);
}

// Twelve keys in rising order. A key has a distance in its high bits, and an id in its low ones.
struct Neighbours {
  first: vec4u,
  second: vec4u,
  third: vec4u,
}

fn withNeighbour(list: Neighbours, place: vec3f, id: u32) -> Neighbours {
  let apart = distance(place, placeOf(id).xyz);
  let key = vec4u((u32(min(apart, 3.0) * 2000.0) << ID_BITS) | id);
  if (apart > 2.1 || any(key == list.first) || any(key == list.second) || any(key == list.third)) { return list; }
  return Neighbours(
    min(max(key, vec4u(0u, list.first.xyz)), list.first),
    min(max(key, vec4u(list.first.w, list.second.xyz)), list.second),
    min(max(key, vec4u(list.second.w, list.third.xyz)), list.third),
  );
}

fn storedNeighbours(id: u32) -> Neighbours {
  return Neighbours(textureLoad(nearest, texelOf(id), 0), textureLoad(nearer, texelOf(id), 0), textureLoad(near, texelOf(id), 0));
}

fn withoutFirst(list: Neighbours) -> Neighbours {
  return Neighbours(vec4u(list.first.yzw, list.second.x), vec4u(list.second.yzw, list.third.x), vec4u(list.third.yz, NOBODY, NOBODY));
}

fn neighboursOf(id: u32) -> Neighbours {
  var list = Neighbours(vec4u(NOBODY), vec4u(NOBODY), vec4u(NOBODY));
  let own = placeOf(id);
  if (own.x >= GONE || own.w > STEPS_A_ROUND) { return list; }
  let place = own.xyz;
  let lap = roundNumber();
  let layers = setting(3u).xyz;
  // A neighbour that has lost its cell to another in this round is still known from the last.
  for (var old = storedNeighbours(id); old.first.x != NOBODY && lap > 1u; old = withoutFirst(old)) {
    list = withNeighbour(list, place, old.first.x & ID_MASK);
  }
  let cell = cellOf(place, lap);
  let last = min(cell.z + 2, i32(layers.y) - 1);
  for (var column = 0; column < 25; column++) {
    for (var z = max(cell.z - 2, 0); z <= last; z++) {
      let entry = gridAt(gridIndex(vec3i(cell.x + column % 5 - 2, cell.y + column / 5 - 2, z), layers));
      if ((entry ^ (lap << ID_BITS)) <= ID_MASK && (entry & ID_MASK) != id) { list = withNeighbour(list, place, entry & ID_MASK); }
    }
  }
  list.third.w = 0u;
  for (var index = 0u; index < u32(setting(5u).w); index++) {
    let box = setting(FIRST_OBSTACLE + index * 3u);
    list.third.w |= u32(all(abs(place.xy - box.xy) < box.zw + 2.0)) << index;
  }
  return list;
}

// Contacts. Each is a spring and a damper, with friction.

// How far a cube reaches along a direction.
fn reach(axes: mat3x3f, way: vec3f) -> f32 {
  return dot(abs(way * axes), vec3f(0.5 - ROUNDING)) + ROUNDING;
}

// The point of a cube that is farthest along a direction. It slides toward the middle of a face that is nearly square to
// that direction, which lays cubes flat.
fn farthestPoint(axes: mat3x3f, way: vec3f) -> vec3f {
  return axes * clamp(way * axes * 5.0, vec3f(-1.0), vec3f(1.0)) * 0.5;
}

fn nearestPoint(axes: mat3x3f, point: vec3f) -> vec3f {
  return axes * clamp(point * axes, vec3f(-0.5), vec3f(0.5));
}

// `normal` points at the body, and `point` is from its middle. `other` is the velocity of what it touches there.
fn touched(forces: Forces, body: Body, normal: vec3f, depth: f32, point: vec3f, other: vec3f, damping: f32, share: f32) -> Forces {
  let velocity = body.velocity + cross(body.spin, point) - other;
  let parting = dot(velocity, normal);
  // A push at a corner mostly turns a cube, which gives way more easily. Unless it is weaker there, it overshoots.
  let lever = cross(point, normal);
  let softness = 1.0 / (1.0 + 0.5 * EASE_OF_TURNING * dot(lever, lever));
  let load = max(min(depth, 0.3) * STIFFNESS - parting * damping, 0.0) * softness;
  let slip = velocity - normal * parting;
  let push = (normal * load - slip * min(0.1, setting(0u).y * load / max(length(slip), 1e-9))) * share;
  return Forces(forces.push + push, forces.twist + cross(point, push), forces.load + load * share, forces.count + share, forces.calm);
}

// The damper that gives the asked bounce. Several of those together could overshoot, so a body among others gets a safe one.
fn dampingFor(mass: f32, touches: f32) -> f32 {
  return select(2.0 * setting(0u).z * sqrt(STIFFNESS * mass), 0.12, touches > 1.0);
}

fn againstPlane(forces: Forces, body: Body, axes: mat3x3f, normal: vec3f, apart: f32, share: f32) -> Forces {
  let depth = reach(axes, normal) - apart;
  if (depth <= 0.0) { return forces; }
  // An obstacle that has been moved over a body pushes it out gently.
  let felt = select(depth, 0.06, apart < 0.0);
  return touched(forces, body, normal, felt, farthestPoint(axes, -normal), vec3f(), dampingFor(1.0, abs(body.touches)), share);
}

// The normal is whichever of the six face axes and the line between the centres has the least overlap.
fn againstBody(forces: Forces, body: Body, axes: mat3x3f, id: u32) -> Forces {
  let apart = body.place - placeOf(id).xyz;
  if (dot(apart, apart) > 2.7) { return forces; }
  let other = bodyOf(id);
  let otherAxes = axesOf(other.turn);
  let line = normalize(apart + 1e-6);
  let cosines = transpose(axes) * otherAxes;
  let spread = mat3x3f(abs(cosines[0]), abs(cosines[1]), abs(cosines[2]));
  let ownDepths = 0.5 + ROUNDING + spread * vec3f(0.5 - ROUNDING) - abs(apart * axes);
  let otherDepths = 0.5 + ROUNDING + vec3f(0.5 - ROUNDING) * spread - abs(apart * otherAxes);
  let least = min(ownDepths, otherDepths);
  let faceDepth = min(least.x, min(least.y, least.z));
  let lineDepth = reach(axes, line) + reach(otherAxes, line) - length(apart);
  // Blocks that have just let go may cut into those beside them. Otherwise they would jam, and fall in whole rows.
  let youth = saturate(1.0 + max(body.wait, other.wait) * setting(2u).w / 0.35);
  let depth = min(faceDepth, lineDepth) - youth * 0.6 * line.x * line.x;
  if (depth <= 0.0) { return forces; }

  var normal = line;
  var point = apart * -0.5;
  if (faceDepth <= lineDepth) {
    let pick = select(select(vec3f(0.0, 0.0, 1.0), vec3f(0.0, 1.0, 0.0), least.y == faceDepth), vec3f(1.0, 0.0, 0.0), least.x == faceDepth);
    let isOwnFace = dot(ownDepths, pick) <= dot(otherDepths, pick);
    normal = select(otherAxes * pick, axes * pick, isOwnFace);
    normal *= sign(dot(apart, normal));
    point = select(farthestPoint(axes, -normal), farthestPoint(otherAxes, normal) - apart, isOwnFace);
  }
  // A corner of one cube may stick out past the other, so the point is brought into both.
  let inOwn = nearestPoint(axes, nearestPoint(otherAxes, point + apart) - apart);
  point = (inOwn + nearestPoint(otherAxes, nearestPoint(axes, point) + apart) - apart) * 0.5;
  let velocity = select(other.velocity + cross(other.spin, point + apart), vec3f(), other.wait > 0.0);
  let damping = dampingFor(0.5, max(abs(body.touches), abs(other.touches)));
  var sum = touched(forces, body, normal, depth, point, velocity, damping, 1.0);
  // A knock from a body that is in full flight wakes one that has long been asleep.
  if (length(velocity) > TOP_SPEED * 0.15) { sum.calm = min(sum.calm, other.calm + 0.5); }
  return sum;
}

fn distanceAt(start: u32, columns: u32, texel: vec2u) -> f32 {
  let index = start + texel.y * columns + texel.x;
  return bitcast<f32>(textureLoad(distances, vec2u(index % WIDE_ROW, index / WIDE_ROW), 0).x);
}

// The way out of an obstacle at a point (xy), and the distance from it (z), which is negative inside.
fn fromObstacle(index: u32, point: vec2f) -> vec3f {
  let box = setting(FIRST_OBSTACLE + index * 3u);
  let field = setting(FIRST_OBSTACLE + index * 3u + 1u);
  let at = point - box.xy;
  if (field.y == 0.0) {
    let radii = setting(FIRST_OBSTACLE + index * 3u + 2u);
    let pair = select(radii.wz, radii.xy, at.y > 0.0);
    let radius = select(pair.x, pair.y, at.x > 0.0);
    let past = abs(at) - box.zw + radius;
    let isAtCorner = min(past.x, past.y) > 0.0;
    let way = select(select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), past.x > past.y), normalize(past + 1e-9), isAtCorner);
    return vec3f(way * sign(at + 1e-9), dot(past, way) - radius);
  }
  let inTexels = at * vec2f(1.0, -1.0) / field.w + (field.yz - 1.0) * 0.5;
  let corner = clamp(floor(inTexels), vec2f(), field.yz - 2.0);
  let share = inTexels - corner;
  if (any(abs(share - 0.5) > vec2f(1.0))) { return vec3f(0.0, 1.0, 9.0); }
  let start = u32(field.x);
  let columns = u32(field.y);
  let upper = vec2f(distanceAt(start, columns, vec2u(corner)), distanceAt(start, columns, vec2u(corner) + vec2u(1u, 0u)));
  let lower = vec2f(distanceAt(start, columns, vec2u(corner) + vec2u(0u, 1u)), distanceAt(start, columns, vec2u(corner) + 1u));
  let across = mix(upper, lower, share.y);
  let slope = vec2f(across.y - across.x, mix(upper.x - lower.x, upper.y - lower.y, share.x));
  return vec3f(normalize(slope + vec2f(0.0, 1e-6)), mix(across.x, across.y, share.x) * field.w);
}

// The pointers plough through the bodies, or gather them. This gives a body's new velocity, and how hard it was hit (w).
fn withPointers(body: Body) -> vec4f {
  let pointers = setting(5u);
  let stepSeconds = setting(2u).w;
  var velocity = body.velocity;
  var hit = 0.0;
  for (var index = 0u; index < u32(pointers.x); index++) {
    let pointer = setting(FIRST_POINTER + index);
    let path = pointer.xy - pointer.zw;
    let along = saturate((clock() - setting(4u).x) / setting(4u).y);
    let away = body.place.xy - pointer.zw - path * along;
    let within = saturate((1.0 - length(away) / pointers.y) * 3.0);
    let speed = path / setting(4u).y;
    var wanted = vec3f(speed - away * 9.0 * stepSeconds, 0.0);
    if (pointers.z > 0.0) {
      // A block is thrown ahead, aside and a little upward, as by a plough.
      let aside = normalize(away + 1e-6) * 0.45 + vec2f(0.0, 0.35);
      wanted = vec3f((speed + aside * length(speed)) * min(pointers.z, 3.0), velocity.z);
    }
    let grip = within * min(abs(pointers.z) * 40.0 * stepSeconds, 0.5);
    // A plough never slows a block down.
    let isGripped = pointers.z < 0.0 || dot(wanted - velocity, wanted) > 0.0;
    velocity = mix(velocity, wanted, grip * f32(isGripped));
    hit += grip * f32(isGripped);
  }
  return vec4f(velocity, hit);
}

fn stepped(id: u32) -> Body {
  var body = bodyOf(id);
  body.wait -= 1.0;
  if (body.wait >= 0.0 || body.place.x >= GONE) { return body; }
  let axes = axesOf(body.turn);
  let gravity = setting(0u).x;
  var low = setting(1u);
  var high = setting(2u);
  // A model is deeper than the slab that heaps lie in, so the walls close in on each of its blocks as that falls.
  let slab = mix(vec2f(low.z, high.z), setting(8u).xy, saturate(-body.wait * high.w * 1.6));
  low.z = slab.x;
  high.z = slab.y;
  var forces = Forces(vec3f(0.0, -gravity, 0.0), vec3f(), 0.0, 0.0, body.calm);

  let neighbours = storedNeighbours(id);
  for (var list = neighbours; list.first.x != NOBODY; list = withoutFirst(list)) {
    forces = againstBody(forces, body, axes, list.first.x & ID_MASK);
  }
  // The walls: the nearer one along each axis. There is no ceiling.
  let isLow = body.place - low.xyz < high.xyz - body.place;
  let inward = select(vec3f(-1.0), vec3f(1.0), isLow);
  let room = select(high.xyz - body.place, body.place - low.xyz, isLow);
  for (var axis = vec3f(1.0, 0.0, 0.0); any(axis > vec3f()); axis = vec3f(0.0, axis.xy)) {
    forces = againstPlane(forces, body, axes, inward * axis, dot(room, axis), 1.0);
  }
  // Each obstacle is felt at two points, so that a cube can wedge between two letters.
  var isInside = false;
  var index = 0u;
  for (var bits = neighbours.third.w; bits != 0u; bits >>= 1u) {
    for (var side = -0.25; side < 0.5 && (bits & 1u) != 0u; side += 0.5) {
      let out = fromObstacle(index, body.place.xy + vec2f(side, 0.0));
      isInside = isInside || out.z < 0.3;
      if (body.touches >= 0.0) { forces = againstPlane(forces, body, axes, vec3f(out.xy, 0.0), out.z - out.x * side, 0.5); }
    }
    index++;
  }
  body.touches = select(forces.count, -0.5 - forces.count, body.touches < 0.0 && isInside);

  let pushed = withPointers(body);
  let woken = setting(6u);
  let isWoken = pushed.w > 0.0 || (clock() < woken.w && body.place.x > woken.x && body.place.x < woken.y && body.place.y > woken.z);
  let isFlying = forces.count == 0.0 && length(body.velocity) > TOP_SPEED * 0.3;
  body.calm = select(min(forces.calm + high.w, 4.0), 0.0, isWoken || isFlying);

  // A slow body stays put for as long as friction under its load could hold it. One that has jostled for long gets
  // slower, and holds more firmly, so that every heap comes to rest.
  let tiredness = smoothstep(0.6, 2.0, body.calm) * f32(forces.count > 0.0);
  let hold = mix(0.75 * setting(0u).y, 0.9, tiredness) * forces.load;
  let isSlow = length(body.velocity) + 0.5 * length(body.spin) < gravity * (8.0 + 60.0 * tiredness);
  let isBalanced = length(forces.push) <= hold && length(forces.twist) <= 0.5 * hold;
  // In the end it is enough that something carries it.
  let isHeld = !isWoken && ((isSlow && isBalanced) || (body.calm > 2.3 && forces.push.y > -0.5 * gravity));
  let kept = (1.0 - tiredness * 12.0 * high.w) * f32(!isHeld);
  body.velocity = (pushed.xyz + forces.push) * kept;
  body.spin = (body.spin + forces.twist * EASE_OF_TURNING) * (1.0 - 0.7 * high.w) * kept;

  // No body may go so far in a round that it meets one which is not on its list.
  body.velocity *= min(1.0, TOP_SPEED / max(length(body.velocity), 1e-9));
  body.place += body.velocity;
  if (!isHeld) { body.turn = normalize(body.turn + product(vec4f(body.spin * 0.5, 0.0), body.turn)); }
  // A body that has fallen out of the page keeps its last x in its velocity, to fly home from.
  if (body.place.y < low.w) {
    body.velocity.x = body.place.x;
    body.place.x = GONE;
  }
  return body;
}

// For the effect's shader, in the scene's axes and units. The first texel of a body has its centre and its size, which is 0
// while it is at home and negative once it is gone. The second has its rotation, and the progress at which it is all away.
fn poseOfBody(texel: vec2u) -> vec4f {
  let body = bodyOf(texel.y * ROW + texel.x / 2u);
  let toScene = setting(7u);
  let side = setting(4u).z;
  let seconds = -body.wait * setting(2u).w;
  if (texel.x % 2u == 0u) {
    if (seconds <= 0.0) { return vec4f(); }
    // It stands clear of the page, so that its shadow shows. It is drawn where it would be seen without perspective, or it
    // would seem to miss the letters that it lies on.
    let z = (body.place.z + saturate(seconds * 3.0)) * side;
    let nearness = 1.0 - z / setting(3u).w;
    let isGone = body.place.x >= GONE;
    let seen = vec3f(vec2f(select(body.place.x, body.velocity.x, isGone), body.place.y) * side * nearness, z);
    return vec4f(axesOf(toScene) * seen, select(side * nearness, -1.0, isGone));
  }
  let turn = product(toScene, body.turn);
  let axis = normalize(turn.xyz * select(-1.0, 1.0, turn.w >= 0.0) + vec3f(1e-7, 0.0, 0.0));
  // The core draws a block that has hardly turned as a flat part of the picture. A whole turn more makes it a solid.
  let angle = 2.0 * acos(min(abs(turn.w), 1.0)) + select(0.0, 6.2831853, seconds > 0.2);
  return vec4f(axis * angle, setting(4u).w);
}

// For one column of bodies: how many are awake, and the leftmost, rightmost and lowest place of any.
fn summaryOf(column: u32) -> vec4f {
  var summary = vec4f(0.0, GONE, -GONE, GONE);
  for (var row = 0u; row < textureDimensions(places).y; row++) {
    let body = bodyOf(row * ROW + column);
    if (body.place.x >= GONE) { continue; }
    let isAwake = body.wait >= -1.0 || any(body.velocity != vec3f()) || any(body.spin != vec3f());
    summary = vec4f(summary.x + f32(isAwake), min(summary.y, body.place.x), max(summary.z, body.place.x), min(summary.w, body.place.y));
  }
  return summary;
}
