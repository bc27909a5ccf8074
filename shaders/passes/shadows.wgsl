// These passes draw the shadow map, blur it, and draw its shadows on the page. shadow.wgsl explains what the map holds.

// The rows of a render target run upward on WebGL2, and downward on WebGPU.
fn onShadowMap(place: vec2f) -> vec4f {
  return vec4f((place - 0.5) * vec2f(2.0, select(-2.0, 2.0, frame.up > 0.0)), 0.5, 1.0);
}

struct CasterVertex {
  @builtin(position) clip: vec4f,
  // xyz holds the distances in texels outside the outline's six sides. `outside.w` is the height over the ground, and
  // `moreOutside.w` is the strength of the block's shadow.
  @location(0) outside: vec4f,
  @location(1) moreOutside: vec4f,
}

// Draws a block into the shadow map. On a fine grid, one enlarged block replaces a square of blocks. Its edges fade
// over a texel, so that shadows move smoothly.
@vertex
fn casterVertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> CasterVertex {
  let stride = u32(frame.casterCells);
  let across = TILE / stride;
  let caster = instance * TILE * TILE + index / 8u;
  let tile = caster / (across * across);
  if (f32(tile) >= frame.tileCount) { return CasterVertex(NOWHERE, vec4f(), vec4f()); }
  let first = unpackPlace(word(tiles, tile)) * TILE + vec2u(caster % across, caster / across % across) * stride;
  let solid = solidOf(first + stride / 2u);
  let extent = solid.extent * vec3f(frame.casterCells, frame.casterCells, mix(1.0, frame.casterCells, solid.looseness));
  let light = frame.lightRay * solid.axes;
  let sides = sidesToward(light);
  let corner = cubeCorner(index);
  let local = corner * (extent + frame.shadowTexel);
  // The height is taken without the extra texel of thickness. Otherwise a slope of blocks would cast a shadow on
  // itself.
  let face = vec3f(local.xy, corner.z * extent.z);
  let outside = outsideOutline(local, extent, abs(light) * 100.0);
  let size = saturate(extent.x / frame.shadowTexel);
  var weight = size * size * solid.color.a * max(frame.castsAtRest, saturate(solid.looseness * 4.0));
  if (has(PHOTO)) { weight *= mix(solid.piece.cover, 1.0, solid.piece.fill); }
  return CasterVertex(
    select(NOWHERE, onShadowMap(shadowMapPlace(solid.center + solid.axes * (local * sides)).xy), weight > 0.0),
    vec4f(outside[0] / frame.shadowTexel, shadowMapPlace(solid.center + solid.axes * (face * sides)).z),
    vec4f(outside[1] / frame.shadowTexel, weight),
  );
}

// Where blocks overlap, the blend mode keeps the largest value.
@fragment
fn casterFragment(caster: CasterVertex) -> @location(0) vec4f {
  let height = max(caster.outside.w, 0.0);
  let cover = saturate(1.0 - farthest(caster.outside.xyz, caster.moreOutside.xyz)) * caster.moreOutside.w;
  return vec2f(height, height * height).xyxy * cover;
}

struct BlurVertex {
  @builtin(position) clip: vec4f,
  // xy is the place in the source, and z is the width of one of its texels.
  @location(0) place: vec3f,
}

// Blurs the map along its rows, and writes them as columns. Doing that twice blurs it both ways, and turns it back.
@vertex
fn blurVertex(@builtin(vertex_index) index: u32) -> BlurVertex {
  return BlurVertex(onShadowMap(quadCorner(index)), vec3f(quadCorner(index).yx, 1.0 / f32(textureDimensions(shadowMap).x)));
}

fn texelPair(place: vec3f, texels: f32) -> vec4f {
  let step = vec2f(texels * place.z, 0.0);
  return shadowMoments(place.xy + step) + shadowMoments(place.xy - step);
}

@fragment
fn blurFragment(@location(0) place: vec3f) -> @location(0) vec4f {
  let near = texelPair(place, 0.55);
  var wide = near * 0.235 + texelPair(place, 4.35) * 0.08;
  // Most of the map is empty, and no block is narrow enough to lie between those two reads.
  if (wide.z > 0.0) { wide += texelPair(place, 2.42) * 0.185; }
  return vec4f(near.xy * 0.5, wide.zw);
}

struct GroundVertex {
  @builtin(position) clip: vec4f,
  @location(0) place: vec2f,
  @location(1) seen: vec3f,
}

fn onGround(place: vec2f) -> vec3f {
  return (frame.fromShadowMap * vec4f(place, 0.0, 1.0)).xyz;
}

// Whether the flat picture covers a rectangle of the ground.
fn isCovered(low: vec3f, high: vec3f) -> bool {
  return isOpaque() && frame.backdrop > 0.0 && all(max(abs(low.xy), abs(high.xy)) < frame.here.reach) && !hasHoles(onCanvas(low), onCanvas(high));
}

// The ground is the surface that shadows fall on: the page behind a picture, or the floor under a model. It is drawn in
// square patches, and those where no shadow can be seen are skipped.
@vertex
fn groundVertex(@builtin(vertex_index) index: u32) -> GroundVertex {
  let across = u32(frame.shadowMapSize.x) / PATCH;
  let size = f32(PATCH) / frame.shadowMapSize;
  let low = vec2f(vec2u(index / 6u % across, index / 6u / across));
  let place = (low + patchCorner(index)) * size;
  let clip = clipped(onGround(place));
  let isSeen = hasShadow(low * size, (low + 1.0) * size) && !isCovered(onGround(low * size), onGround((low + 1.0) * size));
  // The ground gets nearly the greatest depth, so that it is always behind the blocks.
  return GroundVertex(select(NOWHERE, vec4f(clip.xy, clip.w * 0.9999, clip.w), isSeen), place, clip.xyw);
}

// Darkens the page in the cracks between blocks that have barely risen. Otherwise those would show as bright lines.
fn crackShadow(moments: vec4f) -> f32 {
  let covered = moments.z * moments.z / (moments.w + 2e-7);
  let lowness = 1.0 - smoothstep(0.015, 0.05, moments.w / max(moments.z, 1e-6));
  return saturate(frame.shadow * 1.5) * smoothstep(0.3, 0.75, covered) * lowness * (1.0 - frame.solidity) * f32(!has(CUTOUT | MATTE));
}

// A shadow fades before it reaches the edge of the canvas, or of the map.
@fragment
fn groundFragment(@location(0) place: vec2f, @location(1) seen: vec3f) -> @location(0) vec4f {
  let pixels = (1.0 - abs(seen.xy / seen.z)) * frame.canvas * 0.5;
  let fade = max(frame.bleed * 0.5, frame.zoom * 0.02);
  let room = min(pixels / fade, (0.5 - abs(place - 0.5)) * 20.0);
  let moments = shadowMoments(place);
  let shade = max(shadowFrom(moments, 0.0) * GROUND_SHADOW, crackShadow(moments));
  return vec4f(0.0, 0.0, 0.0, shade * smoothstep(0.0, 1.0, min(room.x, room.y)));
}

// Shadows on the page are weaker than those on blocks. A page is lighter than most pictures, and a full shadow would
// look dirty on it.
const GROUND_SHADOW = 0.72;
