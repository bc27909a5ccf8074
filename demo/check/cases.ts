// What the page draws. After a change here or to the look of the blocks, run `npm run pictures:check`.
import type { PixelBlocks } from 'pixel-blocks';

export interface Case {
  name: string;
  attributes: Record<string, string>;
  /** The child pictures. */
  pictures: string[];
  /** Moves the paused element to the frame that is compared. */
  act(element: PixelBlocks): Promise<void>;
}

/** The default hero is chosen by this name, as a case is by its own. */
export const HERO = 'hero';

const PHOTO = 'small/colosseum.jpg';
const NEXT_PHOTO = 'small/waves.jpg';
const POINTER_STEPS = 8;

function after(seconds: number): Case['act'] {
  return (element) => element.advance(seconds);
}

async function sweep(element: PixelBlocks): Promise<void> {
  for (let step = 0; step <= POINTER_STEPS; step++) {
    const share = step / POINTER_STEPS;
    element.pointers = [{ x: 0.3 + 0.4 * share, y: 0.6 - 0.2 * share }];
    await element.advance(1 / 30);
  }
}

function press(element: PixelBlocks): Promise<void> {
  element.pulse(0.5, 0.5, 2);
  return element.advance(0.5);
}

function live(effect: string, act: Case['act'], attributes: Case['attributes'] = {}): Case {
  return { name: effect, attributes: { effect, ...attributes }, pictures: [PHOTO], act };
}

function timed(effect: string, progress: number, pictures = [PHOTO]): Case {
  return { name: effect, attributes: { effect, progress: `${progress}` }, pictures, act: after(0) };
}

function still(name: string, attributes: Case['attributes'], pictures = [PHOTO]): Case {
  return { name, attributes: { effect: 'none', ...attributes }, pictures, act: after(0) };
}

/** Each frame differs clearly from the still picture, so that an effect that does nothing can't pass. */
export const CASES: Case[] = [
  timed('hold', 0.5),
  live('magnet', sweep, { 'magnet-radius': '0.22' }),
  live('wave', after(0.5), { 'wave-amplitude': '0.1' }),
  live('ripple', press),
  live('flow', after(0.6)),
  live('gravity', after(0.45)),
  live('spray', after(0.8), { 'spray-rate': '0.3' }),
  live('erase', sweep, { 'erase-radius': '0.12' }),
  timed('assemble', 0.55),
  timed('gather', 0.5),
  timed('collapse', 0.4),
  timed('dissolve', 0.45),
  timed('shatter', 0.2),
  // Collisions make small differences between GPUs grow, so this is a frame from early in a slow fall.
  live('topple', after(0.7), { progress: '1', 'gravity-strength': '2' }),
  timed('morph', 0.25, [PHOTO, NEXT_PHOTO]),
  timed('flip', 0.25, [PHOTO, NEXT_PHOTO]),
  still('pixel', { look: 'pixel', gap: '0.2' }),
  still('voxel', { look: 'voxel', depth: '0.1', 'camera-yaw': '-22', 'camera-pitch': '18' }),
  still('brick', { look: 'brick', 'camera-pitch': '-14' }, [NEXT_PHOTO]),
  still('sphere', { look: 'pixel', shape: 'sphere' }),
  still('model', { src: 'model.glb', look: 'voxel', spin: '0', 'camera-zoom': '1.5' }, []),
];
