// The frames of a film: a copy of the scene, out of sight, whose clock moves only when it is asked for one.
import type { PixelBlocks } from 'pixel-blocks';
import { createContext } from '../../../src/util/canvas.js';
import { wrap } from '../../../src/util/math.js';
import type { Scene } from '../../scene/scene.js';
import { wander } from '../../scene/wander.js';
import { offstage, rehearse } from '../offstage.js';
import { withSettings } from '../state/edits.js';
import { timelineOf } from '../state/relevance.js';
import { capture, type Frame, NOTHING_TO_SAVE } from './capture.js';
import { type Footage, footageOf } from './footage.js';

export interface Take {
  frame: Frame;
  seconds: number;
  /** Frames a second. */
  rate: number;
  /** The last frame leads into the first. */
  loops: boolean;
  /** A CSS colour, as shadows need something to fall on. */
  background: string;
  signal: AbortSignal;
}

/** Turns frames into a file. */
export interface Encoder {
  add(picture: HTMLCanvasElement): unknown;
  finish(): Promise<Blob>;
}

const POINTER_LAP_SECONDS = 5;
/** A current or a fall never comes back to where it began, so a loop's end fades into what led up to its start. */
const BLEND_SECONDS = 0.4;

/** Resolves with the sources that move by themselves. */
async function open(element: PixelBlocks, scene: Scene, { frame, signal }: Take): Promise<Footage[]> {
  const footage = await Promise.all(scene.sources.map((source) => footageOf(source, signal)));
  await Promise.all(footage.map((each) => each?.seek(0)));
  const box = { width: `${frame.box.width}`, height: `${frame.box.height}` };
  if (footage.length === 1) element.source = footage[0]?.media ?? null;
  const loading = rehearse(element, withSettings(scene, box));
  if (footage.length > 1)
    for (const [index, each] of footage.entries()) if (each) element.children[index].replaceWith(each.media);
  await loading;
  if (!(await element.ready)) throw new Error(NOTHING_TO_SAVE);
  return footage.filter((each) => !!each);
}

/** Sets a looping timeline to where it is some seconds before its start. */
function leadIn(element: PixelBlocks, scene: Scene, seconds: number): void {
  const { seconds: length, alternates } = timelineOf(scene);
  if (!length || !seconds) return;
  const laps = wrap(seconds / length, alternates ? 2 : 1);
  element.progress = alternates && laps < 1 ? laps : Math.ceil(laps) - laps;
  if (alternates && laps < 1) element.reverse();
  else element.play();
  element.pause();
}

/** Calls `onFrame` with each frame in turn, and the share that is done. */
export function film(
  stated: Scene,
  take: Take,
  onFrame: (picture: HTMLCanvasElement, share: number) => unknown,
): Promise<void> {
  const { frame, seconds, rate, loops, background, signal } = take;
  const scene = withSettings(stated, { progress: undefined, loop: loops ? '' : undefined });
  const count = Math.max(Math.round(seconds * rate), 1);
  const blended = loops ? Math.min(Math.round(BLEND_SECONDS * rate), Math.floor(count / 4)) : 0;
  const pointerLaps = Math.ceil(seconds / POINTER_LAP_SECONDS);
  // The step is stretched a little, so that a whole number of frames makes just one loop.
  const step = seconds / count;

  return offstage(async (element) => {
    const footage = await open(element, scene, take);
    leadIn(element, scene, blended * step);
    const lead: HTMLCanvasElement[] = [];
    for (let index = -blended; index < count; index++) {
      await Promise.all(footage.map((each) => each.seek(index * step)));
      // Without a pointer, a magnet or a ripple would be a still picture.
      if (index >= 0 && (pointerLaps * index) % count < pointerLaps) element.pulse(0.5, 0.5);
      element.pointers = [wander((pointerLaps * index) / count)];
      const blocks = await capture(element, frame, index > -blended ? step : 0);
      signal.throwIfAborted();
      const context = Object.assign(createContext(frame.width, frame.height, false, 'srgb'), {
        fillStyle: background,
      });
      context.fillRect(0, 0, frame.width, frame.height);
      context.drawImage(blocks, 0, 0);
      const intoBlend = index - (count - blended);
      if (intoBlend >= 0) {
        context.globalAlpha = (intoBlend + 1) / (blended + 1);
        context.drawImage(lead[intoBlend], 0, 0);
      }
      if (index < 0) lead.push(context.canvas);
      else await onFrame(context.canvas, (index + 1) / count);
    }
  });
}
