// Where each block lies, and what colour it has, before any effect moves it.

// The cell of a source that a slot shows, as x | y << 16. It may have the SPARE bit set.
fn cellOf(list: texture_2d<u32>, slot: vec2u) -> u32 {
  if (has(PAIRED)) {
    return word(list, slot.y * u32(frame.slots.x) + slot.x);
  }
  return slot.x | (slot.y << 16u);
}

fn cellIndex(source: Source, cell: u32) -> u32 {
  let place = unpackPlace(cell & ~SPARE);
  return place.y * u32(source.grid.x) + place.x;
}

// Rotates a vector round the y axis by the model's current spin.
fn spun(v: vec3f) -> vec3f {
  let c = cos(frame.spin);
  let s = sin(frame.spin);
  return vec3f(c * v.x + s * v.z, v.y, c * v.z - s * v.x);
}

fn homePose(source: Source, picture: texture_2d<f32>, surface: texture_2d<u32>, cell: u32) -> Pose {
  let place = unpackPlace(cell & ~SPARE);
  var pose: Pose;
  pose.color = cellColor(picture, source.key, vec2i(place));
  pose.size = source.cell * f32(cell < SPARE) * sign(pose.color.a);
  // Front faces lie in the plane z = 0.
  pose.center = vec3f(((vec2f(place) + 0.5) / source.grid * 2.0 - 1.0) * source.reach, source.cell.z * 0.5) * vec3f(1.0, -1.0, -1.0);
  if (has(MODEL)) {
    if (source.modelScale > 0.0) {
      // The high 16 bits of each word are a coordinate of the position. Unless the blocks lie on a regular grid, the
      // low 16 bits are a component of the normal.
      let bits = bitcast<vec3i>(threeWords(surface, cellIndex(source, cell)));
      pose.center = spun(vec3f(bits >> vec3u(16u)) / 32768.0) * source.modelScale;
      pose.facing = vec3f(0.0, frame.spin, 0.0);
      pose.solidity = 1.0;
      if (source.isLattice == 0.0) {
        let normal = spun(vec3f(bits << vec3u(16u)) / (32767.0 * 65536.0));
        pose.center -= normal * source.cell.z * 0.5;
        pose.facing = normalize(vec3f(1e-5 - normal.y, normal.x, 0.0)) * acos(clamp(normal.z, -1.0, 1.0));
      }
    }
  }
  return pose;
}

fn blockAt(id: u32, home: vec3f) -> Block {
  return Block(id, home, saturate(home.xy / frame.here.reach * 0.5 + 0.5), random(id, 0u), 0.0);
}
