// For effects that make blocks fall: when a block lets go, and where it comes to rest.

// The time at which a block starts to fall. Low blocks go first, in uneven patches, so that the picture crumbles and
// doesn't drop as a whole.
fn releaseTime(block: Block, stagger: f32) -> f32 {
  let patches = 0.5 + 0.3 * sin(block.place.x * 7.0 + 1.0) + 0.2 * sin(block.place.x * 19.0 + block.place.y * 6.0);
  return stagger * (0.4 * block.place.y + 0.35 * patches + 0.25 * block.dice.w);
}

// The offset from a block's home to its place in the heap. Blocks keep roughly their vertical order, so the colours
// form layers.
fn heapOffset(block: Block, fullHeight: f32) -> vec3f {
  let source = frame.here;
  let isModel = source.modelScale > 0.0;
  let randoms = random(block.id, 1u);
  let across = select(block.place.x, length(block.home.xz) / source.reach.x, isModel);
  let slide = (randoms.x + randoms.w - 1.0) * 0.06;
  // Each column stores the heights of its lowest and highest block in the picture, and its share of the heap's full
  // height.
  let column = triple(heap, u32(clamp(across * HEAP_COLUMNS, 0.0, HEAP_COLUMNS - 1.0)));
  let landing = clamp((across + slide) * HEAP_COLUMNS - 0.5, 0.0, HEAP_COLUMNS - 1.001);
  let share = mix(triple(heap, u32(landing)).z, triple(heap, u32(landing) + 1u).z, fract(landing));
  let height = share * fullHeight;
  let level = mix(saturate((block.place.y - column.x) / max(column.y - column.x, 1e-4)), randoms.y, 0.2);
  let rest = source.cell.y * 0.5 - source.reach.y + level * height;
  if (isModel) { return vec3f(slide * source.reach.x * 2.0, min(rest - block.home.y, 0.0), (randoms.z - 0.5) * 0.1); }
  // The heap slopes from the page down toward the viewer. Its nearer blocks are moved inward to cancel the perspective,
  // so that they stay inside the element's box.
  let forward = height * (1.15 - level) * (0.35 + 0.65 * randoms.z) * saturate((block.home.y - rest) * 20.0);
  let place = vec2f(block.home.x + slide * source.reach.x * 2.0, min(rest, block.home.y)) * (1.0 - forward / frame.eye.z);
  return vec3f(place.x - block.home.x, min(place.y - block.home.y, 0.0), forward);
}

// The rate of the spring that takes a falling block sideways to its place.
fn slideRate(acceleration: f32) -> f32 {
  return 4.0 / sqrt(4.0 * frame.here.reach.y / acceleration);
}
