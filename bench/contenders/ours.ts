import type { PixelBlocks } from 'pixel-blocks';
import secondUrl from '../../demo/public/art/cat.jpg?url';
import { FRAME_SECONDS, paintPicture, pictureBitmap, type Stage } from '../stage.js';
import type { Contender, OursSpec } from '../types.js';
import { blocksContender, createBlocks, loadScript, showBlocks } from './element.js';
import { midProgress } from './gather-motion.js';

const TIMED_EFFECTS = ['assemble', 'gather', 'collapse', 'dissolve', 'morph'];
const POINTER_LAP_SECONDS = 4;
const LEAD_IN_STEP_SECONDS = 0.2;
/** At the usual step, the blocks would land and sleep long before the last frame. A step's cost is the same. */
const FALL_STEP_SECONDS = 1 / 12_000;

function circlePointer(element: PixelBlocks, seconds: number): void {
  const angle = (2 * Math.PI * seconds) / POINTER_LAP_SECONDS;
  element.pointers = [{ x: 0.5 + 0.15 * Math.cos(angle), y: 0.5 + 0.25 * Math.sin(angle) }];
}

async function pictureElement(width: number, url?: string): Promise<HTMLImageElement> {
  const blob = await (await paintPicture(width, url)).canvas.convertToBlob({ type: 'image/jpeg' });
  const image = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
  await image.decode();
  return image;
}

export async function ours(spec: OursSpec, stage: Stage): Promise<Contender> {
  const { backend, effect, attributes, script } = spec;
  const has = (word: string): boolean => effect.split(' ').includes(word);
  await loadScript(script);

  const element = createBlocks(stage, backend, { effect, ...attributes });
  if (has('morph'))
    element.append(await pictureElement(stage.width), await pictureElement(stage.width, secondUrl));
  else element.source = await pictureBitmap(stage.width);
  await showBlocks(element, stage);

  // Timing starts with the motion under way, and the pointer's trail at its full length.
  if (has('flow') || has('spray')) await element.advance(1);
  else if (has('gravity')) await element.advance(0.3);
  else if (has('magnet')) {
    for (let seconds = -POINTER_LAP_SECONDS; seconds < 0; seconds += LEAD_IN_STEP_SECONDS) {
      circlePointer(element, seconds);
      await element.advance(LEAD_IN_STEP_SECONDS);
    }
  }

  const timed = TIMED_EFFECTS.some(has);
  // Two sources make two steps of `morph`.
  const steps = has('morph') ? 2 : 1;
  const magnet = has('magnet');
  return blocksContender(element, stage, has('gravity') ? FALL_STEP_SECONDS : FRAME_SECONDS, (seconds) => {
    if (timed) element.progress = midProgress(seconds) / steps;
    if (magnet) circlePointer(element, seconds);
  });
}
