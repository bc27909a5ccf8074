// The solver's passes on WebGL2. A pixel is a body.
@group(0) @binding(9) var grid: texture_2d<u32>;

fn gridAt(index: u32) -> u32 {
  return textureLoad(grid, vec2u(index % WIDE_ROW, index / WIDE_ROW), 0).x;
}

struct ScatterVertex {
  @builtin(position) clip: vec4f,
  // The two halves of the entry, each of which a float holds exactly.
  @location(0) halves: vec2f,
}

// Each body is drawn into its cell as a point.
@vertex
fn scatterVertex(@builtin(vertex_index) id: u32) -> ScatterVertex {
  let entry = gridEntryOf(id);
  let texel = vec2f(vec2u(entry.x % WIDE_ROW, entry.x / WIDE_ROW)) + 0.5;
  let clip = texel / vec2f(f32(WIDE_ROW), setting(3u).z / f32(WIDE_ROW)) * 2.0 - 1.0;
  return ScatterVertex(vec4f(select(clip, vec2f(2.0), entry.y == 0u), 0.0, 1.0), vec2f(vec2u(entry.y >> 16u, entry.y & 0xffffu)));
}

@fragment
fn scatter(@location(0) halves: vec2f) -> @location(0) vec4u {
  return vec4u((u32(halves.x + 0.5) << 16u) | u32(halves.y + 0.5));
}

@vertex
fn coverVertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

struct Three {
  @location(0) first: vec4u,
  @location(1) second: vec4u,
  @location(2) third: vec4u,
}

@fragment
fn gather(@builtin(position) at: vec4f) -> Three {
  let list = neighboursOf(u32(at.y) * ROW + u32(at.x));
  return Three(list.first, list.second, list.third);
}

struct Four {
  @location(0) first: vec4u,
  @location(1) second: vec4u,
  @location(2) third: vec4u,
  @location(3) fourth: vec4u,
}

@fragment
fn advance(@builtin(position) at: vec4f) -> Four {
  let body = stepped(u32(at.y) * ROW + u32(at.x));
  return Four(
    bitcast<vec4u>(vec4f(body.place, body.wait)),
    bitcast<vec4u>(body.turn),
    bitcast<vec4u>(vec4f(body.velocity, body.calm)),
    bitcast<vec4u>(vec4f(body.spin, body.touches)),
  );
}

@fragment
fn pose(@builtin(position) at: vec4f) -> @location(0) vec4u {
  return bitcast<vec4u>(poseOfBody(vec2u(at.xy)));
}

@fragment
fn summarize(@builtin(position) at: vec4f) -> @location(0) vec4u {
  return bitcast<vec4u>(summaryOf(u32(at.x)));
}
