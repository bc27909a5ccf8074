// The entry of the chunk that gives a call its blocks. Whatever it adds to the page goes when the run's signal aborts.
import type { Run } from '../run.js';
import type { BlockOptions } from '../types.js';
import { finishAnimations } from './animations.js';
import { Cover } from './cover.js';
import { Flight } from './flight.js';
import { Hiding } from './hiding.js';
import { takePicture } from './picture.js';
import { play } from './play.js';
import { Painter } from './painter.js';
import { readOptions } from './options.js';
import { standIn } from './stand-in.js';
import type { Picture, Show, Tools } from './types.js';
import { isInView, whenInView } from './view.js';

export { preload } from './preload.js';

/** Resolves when the blocks have played, or if there is nothing to see. */
export async function showBlocks(run: Run, tools: Tools): Promise<void> {
  const { from, to, change, stop } = run;
  const { signal } = stop;
  const ends = [from, to].filter((element) => !!element);
  signal.throwIfAborted();
  if (run.isPaused && !change) await whenInView(ends, run);
  if (document.hidden || !ends.some(isInView)) return;

  const hiding = new Hiding(signal);
  const show = await (run.name === 'transfer' ? flightFor(run, tools, hiding) : standInFor(run, tools));
  const { GPU } = await tools.RUNTIME.load();
  signal.throwIfAborted();
  if (show) await play(run, show, hiding, GPU);
}

async function standInFor({ from, to, options, stop }: Run, tools: Tools): Promise<Show | undefined> {
  const { effect = from ? 'dissolve' : 'assemble' }: BlockOptions = options;
  const picture = await takePicture((from ?? to)!, tools, stop.signal);
  return picture && standIn(picture, !!from, { ...options, effect }, tools, stop.signal);
}

async function flightFor(run: Run, tools: Tools, hiding: Hiding): Promise<Show | undefined> {
  const { options, change, stop } = run;
  const { signal } = stop;
  const read = readOptions(options, tools);
  const opening = Painter.open(read.settings, tools, signal, () => stop.abort());
  opening.catch(() => {});
  const cover = new Cover(signal);
  const takeTarget = async (): Promise<Picture | undefined> =>
    options.absorb ? undefined : takePicture(run.to!, tools, signal);
  const [from, early] = await Promise.all([
    takePicture(run.from!, tools, signal),
    change ? undefined : takeTarget(),
  ]);
  if (!from) return;
  if (change) {
    // The page changes behind a picture of how it was.
    if (!options.keep) cover.show(from);
    if (!options.keep) hiding.hide(from.element);
    await run.changePage().catch(() => stop.abort());
    signal.throwIfAborted();
    finishAnimations(run.to!);
    if (!options.absorb) hiding.hide(run.to!);
    cover.raise();
  }
  const to = change ? await takeTarget() : early;
  if (!run.to!.getClientRects().length) return;

  const flight = new Flight(await opening, cover, read, run.to!, !!change);
  await flight.load(from, to, signal);
  const retake = async (): Promise<void> => {
    const newer = await takeTarget();
    if (newer) await flight.load(from, newer, signal);
    run.onChange?.();
  };
  // The flight doesn't wait for pictures that are still on their way. Each one joins it as it comes.
  const onLoad = (): unknown => retake().catch(() => {});
  if (!options.absorb) {
    for (const type of ['load', 'loadeddata'])
      run.to!.addEventListener(type, onLoad, { capture: true, signal });
  }
  return flight;
}
