import type { DrawPass, Job, Surface, SurfaceHooks } from '../backend.js';
import { createContext, resizeCanvas } from '../canvas.js';

/**
 * Browsers allow few contexts and evict the oldest, which may be the page's own. So there is one: a lone
 * element shows its canvas, and several draw on it in turn and copy their frames out.
 */
export function surfaceFactory(
  gl: WebGL2RenderingContext,
  draw: (pass: DrawPass, job: Job) => void,
): (hooks: SurfaceHooks) => Surface {
  const shared = gl.canvas as HTMLCanvasElement;
  const users = new Set<SurfaceHooks>();
  let owner: SurfaceHooks | undefined;

  return (hooks) => {
    let copy: CanvasRenderingContext2D | undefined;
    users.add(hooks);
    owner?.redraw();
    return {
      draw(passes, job, width, height) {
        const isAlone = users.size === 1;
        owner = isAlone ? hooks : undefined;
        if (isAlone) resizeCanvas(shared, width, height);
        else resizeCanvas(shared, Math.max(shared.width, width), Math.max(shared.height, height));
        if (gl.drawingBufferWidth < width && !gl.isContextLost()) hooks.onOutOfMemory();
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        gl.viewport(0, shared.height - height, width, height);
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        for (const pass of passes) draw(pass, job);
        if (isAlone) return shared;

        copy ??= createContext(width, height);
        resizeCanvas(copy.canvas, width, height);
        copy.clearRect(0, 0, width, height);
        copy.drawImage(shared, 0, 0);
        return copy.canvas;
      },
      // The render targets are the canvas's own.
      trim() {},
      destroy() {
        users.delete(hooks);
        if (owner === hooks) owner = undefined;
        if (!owner) resizeCanvas(shared, 1, 1);
      },
    };
  };
}
