/** Some devices can't make a larger canvas, and textures are scaled down to about half of this anyway. */
const MAX_CANVAS_SIDE = 4096;

/**
 * Decodes a picture and discards its alpha. This uses WebGL, because a 2D canvas loses the colour of transparent
 * pixels. Returns `undefined` if WebGL2 is unavailable or can't take the picture.
 */
export async function withoutAlpha(file: Blob): Promise<ImageBitmap | undefined> {
  const bitmap = await createImageBitmap(file, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.min(side, MAX_CANVAS_SIDE));
  const canvas = new OffscreenCanvas(width, height);
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
  try {
    if (!gl) return undefined;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGB8, gl.RGB, gl.UNSIGNED_BYTE, bitmap);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, gl.createFramebuffer());
    gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    // The copy is flipped, because WebGL's first row is the bottom one.
    gl.blitFramebuffer(
      0,
      0,
      bitmap.width,
      bitmap.height,
      0,
      height,
      width,
      0,
      gl.COLOR_BUFFER_BIT,
      gl.LINEAR,
    );
    if (gl.getError()) return undefined;
    const copy = new OffscreenCanvas(width, height);
    copy.getContext('2d', { willReadFrequently: true })!.drawImage(canvas, 0, 0);
    return copy.transferToImageBitmap();
  } finally {
    bitmap.close();
    gl?.getExtension('WEBGL_lose_context')?.loseContext();
  }
}
