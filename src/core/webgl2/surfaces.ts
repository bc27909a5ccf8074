import { FEATURE } from 'virtual:shaders/layout';
import { type DrawPass, isUnderPass } from '../passes.js';
import type { Job, Surface, SurfaceHooks } from '../backend.js';
import { createContext, resizeCanvas } from '../../util/canvas.js';
import { Multisampling } from './multisampling.js';

/** Multisampling triples the cost of points, so it is skipped when there are more tiles of them than this. */
const MAX_MULTISAMPLED_POINT_TILES = 1024;
/** An element counts as still once the others have drawn this many frames without it. */
const STILL_FRAMES = 8;

/**
 * Browsers allow only a few WebGL contexts, and drop the oldest, which may be the page's own. So all elements share
 * one. Elements that move at the same time draw on its canvas in turn, and each copies its frame to a 2D canvas. That
 * costs more than drawing a small frame, and Firefox reads the whole canvas back for it. So the canvas is only as large
 * as the moving elements need, and an element that moves alone shows the canvas itself.
 */
export function surfaceFactory(
  gl: WebGL2RenderingContext,
  draw: (pass: DrawPass, job: Job, up: number) => void,
): (hooks: SurfaceHooks) => Surface {
  const shared = gl.canvas as HTMLCanvasElement;
  /** The size of each moving element's last frame, and the number of that frame. */
  const moving = new Map<SurfaceHooks, { width: number; height: number; frame: number }>();
  let frame = 0;
  let owner: SurfaceHooks | undefined;

  /** Makes the canvas ready for an element's frame, and returns whether the element can show it. */
  function claim(hooks: SurfaceHooks, width: number, height: number): boolean {
    if (moving.get(hooks)?.frame === frame) frame++;
    moving.set(hooks, { width, height, frame });
    // The element that shows the canvas draws its frame again, and this time keeps a copy.
    if (owner !== hooks) owner?.redraw();
    for (const [each, last] of moving) {
      if (frame - last.frame > STILL_FRAMES) moving.delete(each);
      else [width, height] = [Math.max(width, last.width), Math.max(height, last.height)];
    }
    resizeCanvas(shared, width, height);
    owner = moving.size === 1 ? hooks : undefined;
    return !!owner;
  }

  return (hooks) => {
    const multisampling = new Multisampling(gl);
    let copy: CanvasRenderingContext2D | undefined;
    return {
      draw(passes, job, width, height) {
        const isAlone = claim(hooks, width, height);
        if (gl.drawingBufferWidth < width && !gl.isContextLost()) hooks.onOutOfMemory();
        const drawBlocks = (up: number): void => {
          gl.viewport(0, 0, width, height);
          gl.depthMask(true);
          gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
          for (const pass of passes) if (!isUnderPass(pass)) draw(pass, job, up);
        };
        const hasManyPoints = passes.includes('small') && job.tileCount > MAX_MULTISAMPLED_POINT_TILES;
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        if (!job.tileCount || hasManyPoints || job.program.features & FEATURE.outlined) drawBlocks(1);
        else if (!multisampling.around(width, height, () => drawBlocks(-1))) hooks.onOutOfMemory();
        for (const pass of passes.filter(isUnderPass)) draw(pass, job, 1);
        if (isAlone) return shared;

        copy ??= createContext(width, height);
        resizeCanvas(copy.canvas, width, height);
        copy.clearRect(0, 0, width, height);
        copy.drawImage(shared, 0, height - shared.height);
        return copy.canvas;
      },
      trim: () => multisampling.trim(),
      destroy() {
        moving.delete(hooks);
        multisampling.trim();
        if (owner === hooks) owner = undefined;
        if (!owner) resizeCanvas(shared, 1, 1);
      },
    };
  };
}
