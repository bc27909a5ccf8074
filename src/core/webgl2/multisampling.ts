/**
 * A render target with four samples in each pixel, for the frames that need more than the canvas's one. It is drawn
 * upside down, so that its samples lie where WebGPU's do.
 */
export class Multisampling {
  readonly #gl: WebGL2RenderingContext;
  /**
   * The multisampled framebuffer, and a plain one to resolve it into. One blit can't both resolve and flip the picture.
   */
  #framebuffers: WebGLFramebuffer[] = [];
  #buffers: WebGLRenderbuffer[] = [];
  #size = '';

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  /** Runs `draw` on the target, and resolves that to the canvas. Returns whether there was memory for it. */
  around(width: number, height: number, draw: () => void): boolean {
    const gl = this.#gl;
    if (this.#size !== `${[width, height]}`) {
      this.trim();
      this.#size = `${[width, height]}`;
      this.#framebuffers = [4, 0].map((samples) => this.#create(samples, width, height));
      if (gl.getError() === gl.OUT_OF_MEMORY) return false;
    }
    const [sampled, resolved] = this.#framebuffers;
    const copyTo = (target: WebGLFramebuffer | null, from: number, to: number): void => {
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, target);
      gl.blitFramebuffer(0, 0, width, height, 0, from, width, to, gl.COLOR_BUFFER_BIT, gl.NEAREST);
      // This lets a phone's GPU skip writing the samples to memory.
      gl.invalidateFramebuffer(gl.READ_FRAMEBUFFER, [gl.COLOR_ATTACHMENT0, gl.DEPTH_ATTACHMENT]);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, target);
    };
    gl.bindFramebuffer(gl.FRAMEBUFFER, sampled);
    draw();
    copyTo(resolved, 0, height);
    copyTo(null, height, 0);
    return true;
  }

  trim(): void {
    for (const framebuffer of this.#framebuffers.splice(0)) this.#gl.deleteFramebuffer(framebuffer);
    for (const buffer of this.#buffers.splice(0)) this.#gl.deleteRenderbuffer(buffer);
    this.#size = '';
  }

  #create(samples: number, width: number, height: number): WebGLFramebuffer {
    const gl = this.#gl;
    const framebuffer = gl.createFramebuffer();
    const attach = (attachment: number, format: number): void => {
      const buffer = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
      this.#buffers.push(buffer);
    };
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    attach(gl.COLOR_ATTACHMENT0, gl.RGBA8);
    if (samples) attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24);
    return framebuffer;
  }
}
