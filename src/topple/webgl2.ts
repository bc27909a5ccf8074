// The back end binds all that it needs before each of its own passes, so nothing here has to be put back.
import type { Texture, TextureBackend } from '../core/texture.js';
import type { NamedTexture } from '../core/webgl2/textures.js';
import { ROW, WIDE_ROW } from './constants.js';
import { INPUTS, type OpenPasses, PASS_NAMES, type PassName } from './passes.js';
import { glsl } from './solver.wgsl?passes';

const HEAD = '#version 300 es\nprecision highp float;precision highp int;precision highp usampler2D;';

function link(gl: WebGL2RenderingContext, name: PassName): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, entryPoint] of [
    [gl.VERTEX_SHADER, name === 'scatter' ? 'scatterVertex' : 'coverVertex'],
    [gl.FRAGMENT_SHADER, name],
  ] as const) {
    const shader = gl.createShader(type);
    if (!shader) break;
    gl.shaderSource(shader, HEAD + glsl[entryPoint]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  return program;
}

/** The programs last as long as the context. */
export async function compileForWebGl2(backend: TextureBackend): Promise<OpenPasses> {
  const gl = backend.context as WebGL2RenderingContext;
  const programs = new Map<PassName, WebGLProgram>();
  for (const name of PASS_NAMES) {
    const program = link(gl, name);
    // Asking about a program any sooner would block the page until it is compiled.
    const status = gl.getExtension('KHR_parallel_shader_compile')?.COMPLETION_STATUS_KHR;
    do await backend.finished();
    while (status && gl.getProgramParameter(program, status) === false);
    if (gl.getProgramParameter(program, gl.LINK_STATUS) === false)
      throw new Error(`${gl.getProgramInfoLog(program)}`);
    gl.useProgram(program);
    [...INPUTS, 'grid'].forEach((input, unit) =>
      gl.uniform1i(gl.getUniformLocation(program, `_${input}`), unit),
    );
    programs.set(name, program);
  }

  return (gridSize, onOutOfMemory) => {
    const grid = [backend.createTexture('word', WIDE_ROW, gridSize / WIDE_ROW, onOutOfMemory)];
    const summary = [backend.createTexture('vector', ROW, 1, onOutOfMemory)];
    const framebuffers = new Map<Texture[], WebGLFramebuffer>();
    const handleOf = (texture: Texture): WebGLTexture => (texture as NamedTexture).handle;

    function drawTo(outputs: Texture[]): void {
      const isNew = !framebuffers.has(outputs);
      if (isNew) framebuffers.set(outputs, gl.createFramebuffer());
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffers.get(outputs)!);
      gl.viewport(0, 0, outputs[0].width, outputs[0].height);
      if (!isNew) return;
      const attachments = outputs.map((_, at) => gl.COLOR_ATTACHMENT0 + at);
      outputs.forEach((each, at) =>
        gl.framebufferTexture2D(gl.FRAMEBUFFER, attachments[at], gl.TEXTURE_2D, handleOf(each), 0),
      );
      gl.drawBuffers(attachments);
    }

    function draw(name: PassName, inputs: Texture[], outputs: Texture[]): void {
      drawTo(outputs);
      gl.useProgram(programs.get(name)!);
      (name === 'gather' ? [...inputs, ...grid] : inputs).forEach((texture, unit) => {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(gl.TEXTURE_2D, handleOf(texture));
      });
      gl.disable(gl.BLEND);
      if (name === 'scatter') gl.drawArrays(gl.POINTS, 0, ROW * inputs[1].height);
      else gl.drawArrays(gl.TRIANGLES, 0, 3);
    }

    return {
      scatter: (inputs) => draw('scatter', inputs, grid),
      run: draw,
      async summarize(inputs) {
        const [buffer, values] = [gl.createBuffer(), new Float32Array(ROW * 4)];
        const usingBuffer = (use: () => void): void => {
          gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
          use();
          gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
        };
        draw('summarize', inputs, summary);
        usingBuffer(() => {
          gl.bufferData(gl.PIXEL_PACK_BUFFER, values.byteLength, gl.STREAM_READ);
          gl.readPixels(0, 0, ROW, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, 0);
        });
        await backend.finished();
        usingBuffer(() => gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, values));
        gl.deleteBuffer(buffer);
        return gl.isContextLost() ? undefined : values;
      },
      clearGrid() {
        drawTo(grid);
        gl.clearBufferuiv(gl.COLOR, 0, [0, 0, 0, 0]);
      },
      destroy() {
        for (const framebuffer of framebuffers.values()) gl.deleteFramebuffer(framebuffer);
        for (const texture of [...grid, ...summary]) texture.destroy();
      },
    };
  };
}
