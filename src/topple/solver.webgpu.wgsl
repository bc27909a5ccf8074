// The solver's passes on WebGPU. A workgroup is a quarter of a row of bodies.
@group(0) @binding(9) var<storage, read_write> grid: array<atomic<u32>>;
@group(0) @binding(10) var<storage, read_write> summary: array<vec4f>;
@group(0) @binding(11) var first: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(12) var second: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(13) var third: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(14) var fourth: texture_storage_2d<rgba32uint, write>;

fn gridAt(index: u32) -> u32 {
  return atomicLoad(&grid[index]);
}

// Where two bodies share a cell the higher id wins, as on WebGL2, whichever thread is first.
@compute @workgroup_size(64)
fn scatter(@builtin(global_invocation_id) at: vec3u) {
  let entry = gridEntryOf(at.y * ROW + at.x);
  if (entry.y != 0u) { atomicMax(&grid[entry.x], entry.y); }
}

@compute @workgroup_size(64)
fn gather(@builtin(global_invocation_id) at: vec3u) {
  let list = neighboursOf(at.y * ROW + at.x);
  textureStore(first, at.xy, list.first);
  textureStore(second, at.xy, list.second);
  textureStore(third, at.xy, list.third);
}

@compute @workgroup_size(64)
fn advance(@builtin(global_invocation_id) at: vec3u) {
  let body = stepped(at.y * ROW + at.x);
  textureStore(first, at.xy, bitcast<vec4u>(vec4f(body.place, body.wait)));
  textureStore(second, at.xy, bitcast<vec4u>(body.turn));
  textureStore(third, at.xy, bitcast<vec4u>(vec4f(body.velocity, body.calm)));
  textureStore(fourth, at.xy, bitcast<vec4u>(vec4f(body.spin, body.touches)));
}

@compute @workgroup_size(64)
fn pose(@builtin(global_invocation_id) at: vec3u) {
  textureStore(first, at.xy, bitcast<vec4u>(poseOfBody(at.xy)));
}

@compute @workgroup_size(64)
fn summarize(@builtin(global_invocation_id) at: vec3u) {
  summary[at.x] = summaryOf(at.x);
}
