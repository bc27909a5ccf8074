import { CUBE_INDICES } from 'virtual:shaders/layout';
import {
  cubeIndices,
  type DrawPass,
  type FillPass,
  type Job,
  type OpenBackend,
  TILE_BLOCKS,
} from '../backend.js';
import { Programs, until } from './programs.js';
import { surfaceFactory } from './surfaces.js';
import { createTexture, type NamedTexture } from './textures.js';

/** A point is a square that can't turn, which shows above this size. */
const SMALL_BLOCK_PIXELS = 2;

export const openWebGl2: OpenBackend = async (onLost) => {
  const canvas = document.createElement('canvas');
  const gl = canvas.getContext('webgl2', { antialias: false });
  if (!gl || gl.isContextLost()) return;
  // A lost context is not restored but replaced, so that both back ends recover in one way.
  canvas.addEventListener('webglcontextlost', onLost);
  const losing = gl.getExtension('WEBGL_lose_context');
  const programs = new Programs(gl, onLost);
  const [uniforms, indices] = [gl.createBuffer(), gl.createBuffer()];
  const filling = gl.createFramebuffer();
  const [blankColors, blankWords] = [createTexture(gl, 'color', 1, 1), createTexture(gl, 'word', 1, 1)];
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, uniforms);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices);
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, cubeIndices(), gl.STATIC_DRAW);
  gl.enable(gl.DEPTH_TEST);

  const run = (pass: FillPass | DrawPass, job: Job, up = 1): void => {
    gl.bufferData(gl.UNIFORM_BUFFER, job.uniforms, gl.DYNAMIC_DRAW);
    programs.use(pass, job.program, up).forEach(({ name, holdsWords }, unit) => {
      const texture = job.textures[name] ?? (holdsWords ? blankWords : blankColors);
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, (texture as NamedTexture).handle);
    });
    const tiles = job.tileCount;
    if (pass === 'cube')
      gl.drawElementsInstanced(gl.TRIANGLES, TILE_BLOCKS * CUBE_INDICES, gl.UNSIGNED_SHORT, 0, tiles);
    else if (pass === 'small') gl.drawArraysInstanced(gl.POINTS, 0, TILE_BLOCKS, tiles);
    else if (pass === 'shape')
      gl.drawArraysInstanced(gl.TRIANGLES, 0, TILE_BLOCKS * job.shapeVertices, tiles);
    else gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, pass === 'simulate' ? tiles : 1);
  };

  const renderer = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
  return {
    name: 'webgl2',
    isSoftware: /swiftshader|llvmpipe|software|basic render/i.test(gl.getParameter(renderer)),
    maxTextureSize: gl.getParameter(gl.MAX_TEXTURE_SIZE),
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
      run(pass, job);
      // An attached texture would outlive its deletion.
      attach(null);
    },
    async finished() {
      const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)!;
      gl.flush();
      await until(gl, () => gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED);
      gl.deleteSync(fence);
    },
    destroy() {
      for (const resource of [programs, blankColors, blankWords]) resource.destroy();
      gl.deleteBuffer(uniforms);
      gl.deleteBuffer(indices);
      gl.deleteFramebuffer(filling);
      canvas.removeEventListener('webglcontextlost', onLost);
      if (!gl.isContextLost()) losing?.loseContext();
    },
  };
};
