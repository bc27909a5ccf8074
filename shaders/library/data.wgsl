// Reads the arrays of an effect's `data`. `list` is the member of its `Uniforms` that has the array's name.

fn dataLength(list: f32) -> u32 {
  return u32(bitcast<f32>(word(effectData, u32(list))));
}

// An index past the end gives the last number, and an empty array gives 0.
fn dataAt(list: f32, index: u32) -> f32 {
  return bitcast<f32>(word(effectData, u32(list) + min(index + 1u, dataLength(list))));
}

// The value at a share of the array's length, from 0 to 1. Between two numbers it is a blend of both.
fn dataAlong(list: f32, share: f32) -> f32 {
  let at = saturate(share) * max(f32(dataLength(list)) - 1.0, 0.0);
  return mix(dataAt(list, u32(at)), dataAt(list, u32(at) + 1u), fract(at));
}
