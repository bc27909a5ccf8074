@group(2) @binding(0) var largeColors: texture_multisampled_2d<f32>;
@group(2) @binding(1) var largeDepths: texture_depth_multisampled_2d;

// Averages each pixel's samples, taking the nearest of small blocks, large blocks and the backdrop,
// and leaves the samples empty for the next frame.
@compute @workgroup_size(64, 4)
fn resolveCompute(@builtin(global_invocation_id) id: vec3u) {
  let width = u32(frame.canvas.x);
  if (any(vec2f(id.xy) >= frame.canvas)) { return; }
  var backdrop = vec4f();
  let pixel = vec2f(id.xy) + 0.5;
  let fromMiddle = (pixel - frame.middle) * placesPerPixel().xy;
  if (frame.backdrop > 0.0 && all(abs(fromMiddle) < vec2f(0.5))) {
    backdrop = backdropColor(inCells(pixel), vec4f(fromMiddle + 0.5, pixelOnShadowMap(pixel)));
  }

  // When few blocks move, most pixels have no hit in any sample, and can take the flat picture's colour at once.
  let first = id.y * 4u * width + id.x;
  let anyLarge = has(LARGE) && atomicLoad(&largeTiles[1]) != 0u;
  var hits = u32(anyLarge);
  for (var i = 0u; i < 4u; i++) { hits |= atomicLoad(&nearness[first + width * i]); }

  var sum = backdrop * f32(hits == 0u);
  for (var i = 0u; i < 4u && hits != 0u; i++) {
    var color = backdrop;
    var nearest = select(1e9, BACKDROP_FARNESS, backdrop.a > 0.0);
    let at = first + width * i;
    let near = atomicLoad(&nearness[at]);
    if (near != 0u) {
      if (bitcast<f32>(~near) < nearest) {
        nearest = bitcast<f32>(~near);
        color = unpack4x8unorm(atomicLoad(&sampleColors[at]));
      }
      atomicStore(&nearness[at], 0u);
      atomicStore(&sampleColors[at], 0u);
    }
    if (anyLarge && textureLoad(largeDepths, id.xy, i) < 1.0 - NEAR / nearest) {
      color = textureLoad(largeColors, id.xy, i);
    }
    sum += color * 0.25;
  }
  // Rows that are copied to a texture must start on multiples of 256 bytes.
  pixels[id.y * ((width + 63u) & ~63u) + id.x] = pack4x8unorm(select(sum, sum.bgra, has(BGRA)));
}
