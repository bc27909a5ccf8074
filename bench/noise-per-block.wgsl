// Stands in for shaders/field-lookup.wgsl, to show what the field saves.
fn fieldAt(place: vec3f) -> vec4f {
  return noiseField(place);
}
