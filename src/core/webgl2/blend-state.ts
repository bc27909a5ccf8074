import type { BlendState } from '../passes.js';

export function setBlendState(gl: WebGL2RenderingContext, { blend, depth }: BlendState): void {
  gl[depth ? 'enable' : 'disable'](gl.DEPTH_TEST);
  gl.depthMask(depth === 'write');
  gl[blend ? 'enable' : 'disable'](gl.BLEND);
  if (!blend) return;
  gl.blendEquation(blend === 'max' ? gl.MAX : gl.FUNC_ADD);
  if (blend === 'under') gl.blendFunc(gl.ONE_MINUS_DST_ALPHA, gl.ONE);
  else gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
}
