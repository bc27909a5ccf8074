import { displayColorSpace } from '../../util/color-space.js';
import type { Backend, Job, OnBroken } from '../backend.js';
import { cubeIndices, type DrawPass, type FillPass, blendStateOf, PASSES } from '../passes.js';
import { setBlendState } from './blend-state.js';
import { finished, Programs } from './programs.js';
import { surfaceFactory } from './surfaces.js';
import { createTexture, type NamedTexture } from './textures.js';

/**
 * Blocks up to this size are drawn as points. A point is a square that can't rotate, which would be noticed on larger
 * blocks.
 */
const SMALL_BLOCK_PIXELS = 2;

export function openWebGl2(gl: WebGL2RenderingContext, onBroken: OnBroken): Backend {
  const { canvas } = gl;
  const onLost = (): void => onBroken('lost');
  gl.drawingBufferColorSpace = gl.unpackColorSpace = displayColorSpace();
  // A lost context is not restored but replaced, so that both back ends recover in one way.
  canvas.addEventListener('webglcontextlost', onLost);
  const losing = gl.getExtension('WEBGL_lose_context');
  const programs = new Programs(gl, () => onBroken('refused'));
  const [uniforms, indices] = [gl.createBuffer(), gl.createBuffer()];
  const filling = gl.createFramebuffer();
  const [blankColors, blankWords] = [createTexture(gl, 'color', 1, 1), createTexture(gl, 'word', 1, 1)];
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, uniforms);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, cubeIndices(), gl.STATIC_DRAW);
  const hasShadows = ['float', 'half_float'].some((type) => gl.getExtension(`EXT_color_buffer_${type}`));
  const modes = { triangles: gl.TRIANGLES, strip: gl.TRIANGLE_STRIP, points: gl.POINTS };
  let writtenVersion = 0;

  /** Runs one pass on the bound framebuffer. If `up` is -1, it draws upside down. */
  const run = (pass: FillPass | DrawPass, job: Job, up: number): void => {
    job.uniforms.set({ up });
    const { data, version } = job.uniforms;
    if (version !== writtenVersion) gl.bufferData(gl.UNIFORM_BUFFER, data, gl.DYNAMIC_DRAW);
    writtenVersion = version;
    programs.use(pass, job.program).forEach(({ name, holdsWords }, unit) => {
      const texture = job.textures[name] ?? (holdsWords ? blankWords : blankColors);
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, (texture as NamedTexture).handle);
    });
    setBlendState(gl, blendStateOf(pass, job.program.features));
    const { primitives, counts } = PASSES[pass];
    const [vertices, instances] = counts(job);
    if (primitives === 'cubes')
      gl.drawElementsInstanced(gl.TRIANGLES, vertices, gl.UNSIGNED_SHORT, 0, instances);
    else gl.drawArraysInstanced(modes[primitives], 0, vertices, instances);
  };

  return {
    name: 'webgl2',
    context: gl,
    maxTextureSize: gl.getParameter(gl.MAX_TEXTURE_SIZE),
    hasShadows,
    suitsSmall: (blockPixels) => blockPixels <= SMALL_BLOCK_PIXELS,
    createTexture: (...parts) => createTexture(gl, ...parts),
    createSurface: surfaceFactory(gl, run),
    prepare: (pass, program) => programs.prepare(pass, program),
    fill(pass, job, target) {
      const attach = (handle: WebGLTexture | null): void =>
        gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, handle, 0);
      gl.bindFramebuffer(gl.FRAMEBUFFER, filling);
      attach((target as NamedTexture).handle);
      gl.viewport(0, 0, target.width, target.height);
      if (pass === 'caster') gl.clear(gl.COLOR_BUFFER_BIT);
      run(pass, job, 1);
      // A texture that is still attached to a framebuffer would keep its memory after it is deleted.
      attach(null);
    },
    finished: () => finished(gl),
    destroy() {
      for (const resource of [programs, blankColors, blankWords]) resource.destroy();
      gl.deleteBuffer(uniforms);
      gl.deleteBuffer(indices);
      gl.deleteFramebuffer(filling);
      canvas.removeEventListener('webglcontextlost', onLost);
      if (!gl.isContextLost()) losing?.loseContext();
    },
  };
}
