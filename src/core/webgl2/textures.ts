import { displayColorSpace } from '../../util/color-space.js';
import type { Texture, TextureFormat } from '../backend.js';

export interface NamedTexture extends Texture {
  handle: WebGLTexture;
}

export function createTexture(
  gl: WebGL2RenderingContext,
  format: TextureFormat,
  width: number,
  height: number,
  onOutOfMemory?: () => void,
): NamedTexture {
  const { TEXTURE_2D } = gl;
  const [storage, channels, type] = {
    color: [gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE],
    word: [gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT],
    vector: [gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT],
    shadow: [gl.RGBA16F, gl.RGBA, gl.HALF_FLOAT],
  }[format];
  const handle = gl.createTexture();
  const bind = (isPremultiplying: boolean): void => {
    gl.bindTexture(TEXTURE_2D, handle);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, isPremultiplying);
  };
  bind(false);
  gl.texStorage2D(TEXTURE_2D, 1, storage, width, height);
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
    gl.texParameteri(TEXTURE_2D, filter, channels === gl.RGBA ? gl.LINEAR : gl.NEAREST);
  for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
    gl.texParameteri(TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
  // Asking for errors waits for the GPU.
  if (onOutOfMemory && gl.getError() === gl.OUT_OF_MEMORY) onOutOfMemory();
  return {
    width,
    height,
    handle,
    write(data, top, columns, rows) {
      bind(false);
      gl.texSubImage2D(TEXTURE_2D, 0, 0, top, columns, rows, channels, type, data);
    },
    copy(canvas) {
      bind(true);
      if (displayColorSpace() === 'srgb' || 'unpackColorSpace' in WebGL2RenderingContext.prototype)
        return gl.texSubImage2D(TEXTURE_2D, 0, 0, 0, channels, type, canvas);
      // Without `unpackColorSpace`, as in Safari, WebGL may convert a canvas to sRGB. It never converts plain bytes.
      const { data } = canvas.getContext('2d')!.getImageData(0, 0, width, height);
      gl.texSubImage2D(TEXTURE_2D, 0, 0, 0, width, height, channels, type, data);
    },
    destroy: () => gl.deleteTexture(handle),
  };
}
