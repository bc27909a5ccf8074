import { FEATURE } from 'virtual:shaders/layout';
import type { DrawPass } from '../passes.js';
import type { Job, Surface, SurfaceHooks } from '../backend.js';
import { createContext, resizeCanvas } from '../../util/canvas.js';
import { Multisampling } from './multisampling.js';

/** Multisampling triples the cost of points, so it is skipped when there are more tiles of them than this. */
const MAX_MULTISAMPLED_POINT_TILES = 1024;

/**
 * Browsers allow only a few WebGL contexts, and drop the oldest, which may be the page's own. So all elements share
 * one. A lone element shows that context's canvas. Several elements draw on it in turn, and each copies its frame to a
 * 2D canvas.
 */
export function surfaceFactory(
  gl: WebGL2RenderingContext,
  draw: (pass: DrawPass, job: Job, up: number) => void,
): (hooks: SurfaceHooks) => Surface {
  const shared = gl.canvas as HTMLCanvasElement;
  const users = new Set<SurfaceHooks>();
  let owner: SurfaceHooks | undefined;

  return (hooks) => {
    const multisampling = new Multisampling(gl);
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
        const drawBlocks = (up: number): void => {
          gl.viewport(0, 0, width, height);
          gl.depthMask(true);
          gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
          for (const pass of passes) if (pass !== 'ground') draw(pass, job, up);
        };
        const hasManyPoints = passes.includes('small') && job.tileCount > MAX_MULTISAMPLED_POINT_TILES;
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        if (!job.tileCount || hasManyPoints || job.program.features & FEATURE.outlined) drawBlocks(1);
        else if (!multisampling.around(width, height, () => drawBlocks(-1))) hooks.onOutOfMemory();
        if (passes.includes('ground')) draw('ground', job, 1);
        if (isAlone) return shared;

        copy ??= createContext(width, height);
        resizeCanvas(copy.canvas, width, height);
        copy.clearRect(0, 0, width, height);
        copy.drawImage(shared, 0, height - shared.height);
        return copy.canvas;
      },
      trim: () => multisampling.trim(),
      destroy() {
        users.delete(hooks);
        multisampling.trim();
        if (owner === hooks) owner = undefined;
        if (!owner) resizeCanvas(shared, 1, 1);
      },
    };
  };
}
