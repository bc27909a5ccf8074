// Four random numbers from 0 to 1. An integer hash gives the same numbers on every GPU, which the usual sine hash
// doesn't.
fn random(id: u32, salt: u32) -> vec4f {
  var bits = vec4u(0u, 1u, 2u, 3u) + id * 4u + (u32(frame.seed) * 1024u + salt) * 0x9e3779b9u;
  bits = (bits ^ (bits >> vec4u(16u))) * 0x7feb352du;
  bits = (bits ^ (bits >> vec4u(15u))) * 0x846ca68bu;
  return vec4f(bits >> vec4u(8u)) / 16777216.0;
}
