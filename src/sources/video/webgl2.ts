import type { TextureBackend, Texture } from '../../core/texture.js';
import type { NamedTexture } from '../../core/webgl2/textures.js';
import { displayColorSpace } from '../../util/color-space.js';
import type { Rect } from '../../util/geometry.js';
import fragmentCode from './scale.glsl?raw';
import { type Scaler, scalerUniforms } from './scaler.js';

const VERTEX_CODE = `#version 300 es
void main() { gl_Position = vec4(vec2(gl_VertexID % 2, gl_VertexID / 2) * 4.0 - 1.0, 0.0, 1.0); }`;

function compile(gl: WebGL2RenderingContext): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, code] of [
    [gl.VERTEX_SHADER, VERTEX_CODE],
    [gl.FRAGMENT_SHADER, fragmentCode],
  ] as const) {
    const shader = gl.createShader(type)!;
    gl.shaderSource(shader, code);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  return program;
}

/** The texture has no fixed storage, because Safari copies a video on the GPU only for `texImage2D`. */
function createFrameTexture(gl: WebGL2RenderingContext): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
    gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
  return texture;
}

/** The back end binds all that it needs before each of its own passes, so nothing here has to be put back. */
export async function webGl2Scaler(backend: TextureBackend, video: HTMLVideoElement): Promise<Scaler> {
  const gl = backend.context as WebGL2RenderingContext;
  const program = compile(gl);
  // Asking about the program any sooner would block the page until it is compiled.
  await backend.finished();
  const [frame, framebuffer] = [createFrameTexture(gl), gl.createFramebuffer()];
  const [scaling, maskUnit, convertsToP3] = ['scaling', 'mask', 'convertsToP3'].map((name) =>
    gl.getUniformLocation(program, name),
  );
  // Without `unpackColorSpace`, as in Safari, a video arrives as sRGB.
  const needsP3 = displayColorSpace() !== 'srgb' && !('unpackColorSpace' in WebGL2RenderingContext.prototype);
  let uploadedVersion: number | undefined;

  const drawingTo = (target: Texture, work: () => void): void => {
    const attach = (handle: WebGLTexture | null): void =>
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, handle, 0);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    attach((target as NamedTexture).handle);
    gl.viewport(0, 0, target.width, target.height);
    work();
    // A texture that is still attached to a framebuffer would keep its memory after it is deleted.
    attach(null);
  };

  const draw = (place: Rect, mask: Texture, version?: number): void => {
    gl.activeTexture(gl.TEXTURE1);
    gl.bindTexture(gl.TEXTURE_2D, (mask as NamedTexture).handle);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, frame);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    if (version === undefined || version !== uploadedVersion)
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, video);
    uploadedVersion = version;
    gl.useProgram(program);
    gl.uniform2fv(scaling, scalerUniforms(video, place), 0, 6);
    gl.uniform1i(maskUnit, 1);
    gl.uniform1i(convertsToP3, +needsP3);
    gl.disable(gl.BLEND);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  };

  return {
    draw: (target, place, mask, version) => drawingTo(target, () => draw(place, mask, version)),
    async sample(mask) {
      const { width, height } = mask;
      const target = backend.createTexture('color', width, height, () => {});
      const pixels = new Uint8Array(width * height * 4);
      try {
        drawingTo(target, () => draw({ x: 0, y: 0, width, height }, mask));
        // Reading any sooner would block the page until the GPU has caught up.
        await backend.finished();
        drawingTo(target, () => gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels));
        return pixels;
      } finally {
        target.destroy();
      }
    },
    destroy() {
      gl.deleteProgram(program);
      gl.deleteTexture(frame);
      gl.deleteFramebuffer(framebuffer);
    },
  };
}
