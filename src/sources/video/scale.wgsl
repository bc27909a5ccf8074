// This is not translated for WebGL2, which has no external textures. scale.glsl does the same there.
struct Scaling {
  corner: vec2f,
  size: vec2f,
  reads: vec2f,
}

@group(0) @binding(0) var<uniform> scaling: Scaling;
@group(0) @binding(1) var video: texture_external;
@group(0) @binding(2) var bilinear: sampler;
@group(0) @binding(3) var mask: texture_2d<f32>;

@vertex fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(index % 2u, index / 2u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment fn scale(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  var sum = vec4f();
  for (var y = 0.5; y < scaling.reads.y; y += 1.0) {
    for (var x = 0.5; x < scaling.reads.x; x += 1.0) {
      let point = floor(pixel.xy) + vec2f(x, y) / scaling.reads;
      sum += textureSampleBaseClampToEdge(video, bilinear, (point - scaling.corner) / scaling.size);
    }
  }
  return sum / (scaling.reads.x * scaling.reads.y) * textureLoad(mask, vec2i(pixel.xy), 0).a;
}
