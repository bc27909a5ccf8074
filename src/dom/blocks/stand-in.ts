// A <pixel-blocks> that stands in for an element while it leaves or arrives.
import { isFixed } from '../../util/top-layer.js';
import type { BlockOptions } from '../types.js';
import { Cover, placeAt } from './cover.js';
import { elementWith, secondsOf } from './options.js';
import type { Picture, Show, Tools } from './types.js';
import { tracker } from './view.js';

/**
 * Some effects end with blocks still in view, as in a heap. The stand-in fades over this share of the timeline, so that
 * they don't vanish at once.
 */
const FADE_SHARE = 0.15;
/** This is too faint to see. At exactly 0, a <pixel-blocks> counts as hidden, and doesn't draw. */
const MIN_OPACITY = 0.001;

/** Resolves once its blocks are drawn. It gives nothing if they can't be, or if the options name no timed effect. */
export async function standIn(
  picture: Picture,
  isLeaving: boolean,
  options: BlockOptions,
  { definitions }: Tools,
  signal: AbortSignal,
): Promise<Show | undefined> {
  const source = await createImageBitmap(picture.canvas);
  const fixed = {
    source,
    trigger: 'manual',
    loop: false,
    fit: 'fill',
    motion: 'always',
    loading: 'eager',
    rest: 'blocks',
  };
  const blocks = elementWith({ look: 'photo', bleed: 'page', ...options, ...fixed } as BlockOptions);
  const kinds = blocks.effect.split(' ').map((name) => definitions.get(name)?.kind ?? 'live');
  const timed = kinds.filter((kind) => kind !== 'live' && kind !== 'force');
  if (signal.aborted || !timed.length) return void source.close();
  signal.addEventListener('abort', () => source.close());

  const [cover, rectNow] = [new Cover(signal), tracker(picture, picture.rect)];
  const wholeAt = Number(timed[0] === 'arriving');
  const draw = (progress: number, isVisible: boolean): void => {
    const away = isLeaving ? progress : 1 - progress;
    blocks.progress = Math.abs(wholeAt - away);
    blocks.style.opacity = `${Math.max(isVisible ? (1 - away) / FADE_SHARE : 0, MIN_OPACITY)}`;
    placeAt(blocks, rectNow());
    cover.set([blocks], isFixed(picture.element));
  };
  Object.assign(blocks, { inert: true, paused: true }).style.maxWidth = 'none';
  // It starts half-way, so that it is ready only when all the shaders for moving blocks are.
  draw(0.5, false);
  if (!(await blocks.ready)) return;
  draw(0, false);
  await blocks.advance(0);
  blocks.paused = timed.length === kinds.length;
  return {
    seconds: secondsOf(blocks, timed.length),
    isGoverned: false,
    [isLeaving ? 'from' : 'to']: picture,
    draw,
  };
}
