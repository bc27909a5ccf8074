// The lighting of the pixel look. Each face has one flat shade, and a face that points at the viewer keeps its colour.

fn matteLight() -> vec3f {
  return vec3f(frame.lightSide * 0.766, 0.64);
}

// The factor by which to multiply the colour, for three normals at once. The matrix's columns are their x, y and z.
fn diffuse(normals: mat3x3f, z: f32) -> vec3f {
  let lit = normals * matteLight() - matteLight().z;
  // Blocks behind the picture lie in its shade.
  return (1.0 + lit * 0.58) * (1.0 - 0.4 * saturate(-z * 3.0 - 0.1));
}

// How much white to mix into the colour, for the same three normals. Without it, a black block would have no visible
// faces.
fn sheen(normals: mat3x3f) -> vec3f {
  let glint = saturate((normals * vec3f(frame.lightSide * 0.558, 0.83) - 0.83) * 5.9);
  let sky = sqrt(saturate(1.0 - normals[2])) * saturate(normals * matteLight() * 0.5 + 0.5);
  return glint * glint * glint * 0.2 + sky * sky * 0.62;
}

fn shaded(color: vec4f, gain: f32, white: f32) -> vec4f {
  // Only dark colours get much white. Bright ones show their faces by shading alone, and white would wash them out.
  let dark = 1.0 - 0.75 * saturate(max(color.r, max(color.g, color.b)) * 1.5);
  return vec4f(mix(min(color.rgb * gain, color.aaa), color.aaa, white * dark), color.a);
}
