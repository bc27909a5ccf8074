// From the upper left. Light is relative to a face that looks at the viewer, which keeps its colour.
const LIGHT = vec3f(-0.45, 0.62, 0.64);
const GLINT = vec3f(-0.33, 0.45, 0.83);

// For three normals at once, given as their x, y and z: what to multiply a colour by...
fn diffuse(normals: mat3x3f, z: f32) -> vec3f {
  let lit = normals * LIGHT - LIGHT.z;
  // Blocks behind the picture lie in its shade.
  return (1.0 + lit * 0.58) * (1.0 - 0.4 * saturate(-z * 3.0 - 0.1));
}

// ...and how much white to lay over it. This is what shows the faces of a black block.
fn sheen(normals: mat3x3f) -> vec3f {
  let glint = saturate((normals * GLINT - GLINT.z) * 5.9);
  let sky = sqrt(saturate(1.0 - normals[2])) * saturate(normals * LIGHT * 0.5 + 0.5);
  return glint * glint * glint * 0.2 + sky * sky * 0.62;
}

fn shaded(color: vec4f, gain: f32, white: f32) -> vec4f {
  // A colour shows its faces by its shades, and white would only wash it out.
  let dark = 1.0 - 0.75 * saturate(max(color.r, max(color.g, color.b)) * 1.5);
  return vec4f(mix(min(color.rgb * gain, color.aaa), color.aaa, white * dark), color.a);
}

fn shadedByNormal(color: vec4f, normal: vec3f, z: f32) -> vec4f {
  let normals = mat3x3f(normal.xxx, normal.yyy, normal.zzz);
  return shaded(color, diffuse(normals, z).x, sheen(normals).x);
}
