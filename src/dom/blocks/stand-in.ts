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
/** With a simulation, the clock waits at this share of these seconds until the blocks have come to rest. */
const [FALL_SECONDS, FALLEN_SHARE] = [3.5, 0.6];
const HEAP_SECONDS = 2;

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
  const effects = blocks.effect.split(' ').map((name) => definitions.get(name));
  const timed = effects
    .filter((effect) => !!effect)
    .filter(({ kind }) => kind !== 'live' && kind !== 'force');
  if (signal.aborted || !timed.length) return void source.close();
  signal.addEventListener('abort', () => source.close());

  const [cover, rectNow] = [new Cover(signal), tracker(picture, picture.rect)];
  const isSimulated = effects.some((effect) => effect?.simulation);
  const [wholeAt, runsByItself] = [
    Number(timed[0].kind === 'arriving'),
    isSimulated || timed.length < effects.length,
  ];
  const place = (progress: number, isVisible: boolean): void => {
    const away = isLeaving ? progress : 1 - progress;
    blocks.progress = Math.abs(wholeAt - (isSimulated && isLeaving ? Math.ceil(away) : away));
    blocks.style.opacity = `${Math.max(isVisible ? (1 - away) / FADE_SHARE : 0, MIN_OPACITY)}`;
    placeAt(blocks, rectNow());
    cover.set([blocks], isFixed(picture.element));
  };
  Object.assign(blocks, { inert: true, paused: true }).style.maxWidth = 'none';
  // It starts half-way, so that it is ready only when all the shaders for moving blocks are.
  place(0.5, false);
  if (!(await blocks.ready)) return;
  place(0, false);
  // An element that arrives by a simulation rises from the heap that it would have made.
  await blocks.advance(isSimulated && !isLeaving ? HEAP_SECONDS : 0);

  const fallsFirst = isSimulated && isLeaving;
  const show = {
    seconds: fallsFirst ? FALL_SECONDS : secondsOf(blocks, timed.length),
    limit: fallsFirst ? FALLEN_SHARE : 1,
    isGoverned: false,
    [isLeaving ? 'from' : 'to']: picture,
    draw(progress: number, isVisible: boolean, _: unknown, isPaused: boolean): void {
      blocks.paused = isPaused || !runsByItself;
      place(progress, isVisible);
    },
  };
  blocks.addEventListener('settle', () => blocks.progress && (show.limit = 1));
  return show;
}
