// Blocks are lit by a warm main light, a cool ambient light and a highlight. KEY is the main light's share. The lights
// add up to exactly 1 on the front of a block at home, so the picture keeps its colours there.
const KEY = vec3f(0.65, 0.6, 0.53);

// `facing` holds the normal's components along `frame.toward` and `frame.front`. `ambient` is the share of the ambient
// light that reaches the point. Colours are squared as a cheap conversion to linear light.
fn lit(color: vec4f, facing: vec2f, ambient: f32, separation: f32) -> vec4f {
  let key = max(facing.y + 0.85 * facing.x, 0.0) * (0.45 + 0.55 * ambient);
  let sky = (0.8 + 0.2 * facing.y + 0.14 * facing.x) * ambient;
  let glint = saturate(dot(facing, vec2f(3.1, 3.9)) - 4.0);
  // Faces that are turned sideways reflect some ambient light. Without that, a black block would have no visible faces.
  let rim = (1.0 - abs(facing.y)) * (0.6 + 0.4 * facing.x);
  // The highlight is weaker on blocks that still touch their neighbours, where it would look like a haze over the
  // picture.
  let shine = (glint * glint * glint * 0.14 + rim * 0.08 * (1.0 - frame.sand)) * frame.gloss * ambient * (0.6 + 1.4 * separation);
  // The dark faces of many small blocks would add up to grey, so sand keeps more of its colour, most in a trail.
  let gain = mix(KEY * key + (1.0 - KEY) * sky, vec3f(1.0 + 0.2 * separation), frame.sand * select(0.3 + 0.15 * separation, 0.6, has(STATE)));
  let light = color.rgb * color.rgb * gain + max(shine, 0.0) * color.a * color.a;
  return vec4f(min(sqrt(light), color.aaa), color.a);
}

// The ambient light on a block that has left the picture. A white one is dimmed a little, or it would vanish on a white
// page.
fn looseAmbient(solid: Solid) -> f32 {
  return 1.0 - 0.25 * solid.looseness * min(solid.color.r, min(solid.color.g, solid.color.b));
}

fn litByNormal(color: vec4f, normal: vec3f, z: f32, ambient: f32, separation: f32) -> vec4f {
  if (has(MATTE)) {
    let normals = mat3x3f(normal.xxx, normal.yyy, normal.zzz);
    return shaded(color, diffuse(normals, z).x, sheen(normals).x);
  }
  return lit(color, vec2f(dot(normal, frame.toward), dot(normal, frame.front)), ambient, separation);
}

// The lit colours of the three visible faces of a small block. Each face gets a single colour.
fn litFaces(solid: Solid, axes: mat3x3f, color: vec4f) -> mat3x4f {
  let normals = litNormals(solid, axes);
  if (has(MATTE)) {
    let gains = diffuse(normals, frontOf(solid));
    let whites = sheen(normals);
    return mat3x4f(shaded(color, gains.x, whites.x), shaded(color, gains.y, whites.y), shaded(color, gains.z, whites.z));
  }
  let toward = normals * frame.toward;
  let front = normals * frame.front;
  let ambient = looseAmbient(solid);
  let separation = separationOf(solid);
  return mat3x4f(
    lit(color, vec2f(toward.x, front.x), ambient, separation),
    lit(color, vec2f(toward.y, front.y), ambient, separation),
    lit(color, vec2f(toward.z, front.z), ambient, separation),
  );
}
