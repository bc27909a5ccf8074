/** A target with four samples a pixel. The canvas has one, which is enough for some frames. */
export class Multisampling {
  readonly #gl: WebGL2RenderingContext;
  readonly #framebuffer: WebGLFramebuffer;
  #buffers: WebGLRenderbuffer[] = [];
  #size = [0, 0];

  constructor(gl: WebGL2RenderingContext, framebuffer: WebGLFramebuffer) {
    this.#gl = gl;
    this.#framebuffer = framebuffer;
  }

  /** Runs `draw` on the target, and resolves that to the canvas. Returns whether there was memory for it. */
  around(width: number, height: number, draw: () => void): boolean {
    const gl = this.#gl;
    const attachments = [gl.COLOR_ATTACHMENT0, gl.DEPTH_ATTACHMENT];
    const size = [Math.max(width, this.#size[0]), Math.max(height, this.#size[1])];
    if (`${size}` !== `${this.#size}`) {
      this.trim();
      this.#size = size;
      this.#buffers = [gl.RGBA8, gl.DEPTH_COMPONENT24].map((format, at) => {
        const buffer = gl.createRenderbuffer();
        gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
        gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, format, size[0], size[1]);
        gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachments[at], gl.RENDERBUFFER, buffer);
        return buffer;
      });
      if (gl.getError() === gl.OUT_OF_MEMORY) return false;
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    draw();
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, null);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    // A phone then need not write the samples to memory at all.
    gl.invalidateFramebuffer(gl.READ_FRAMEBUFFER, attachments);
    return true;
  }

  trim(): void {
    const gl = this.#gl;
    // Deleting detaches only from the framebuffer that is bound.
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.#framebuffer);
    for (const buffer of this.#buffers.splice(0)) gl.deleteRenderbuffer(buffer);
    this.#size = [0, 0];
  }
}
