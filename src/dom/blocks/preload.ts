// Has each kind of call play unseen on a small picture, so that its code is there and its shaders have drawn once.
import { FULL_QUALITY } from '../../core/governor.js';
import { paintingAt } from '../paintings.js';
import type { BlockOptions } from '../types.js';
import { Cover } from './cover.js';
import { Flight } from './flight.js';
import { readOptions } from './options.js';
import { Painter } from './painter.js';
import { standIn } from './stand-in.js';
import type { Picture, Tools } from './types.js';
import { viewport } from './view.js';

/** It has a clear part, as most elements have, and is large enough for blocks of the usual size. */
function samplePicture(x: number): Picture {
  const rect = { x, y: 0, width: 400, height: 40 };
  const { canvas, context } = paintingAt(rect);
  context.fillRect(x, 0, 200, 40);
  return { canvas, rect, box: rect, element: document.createElement('div'), isPart: false };
}

/** The first capture of a page is slow, as the library then fetches its fonts. A page that can't be captured fails later. */
async function warmUpCapture({ CAPTURE }: Tools): Promise<void> {
  const { capture } = await CAPTURE.load();
  await capture(document.documentElement, viewport(), viewport()).catch(() => {});
}

/** Shaders live as long as their device, so this never aborts. There is one for each value of `backend`. */
const keepers = new Map<string, Promise<Painter>>();

export async function preload(tools: Tools, options: BlockOptions = {}): Promise<void> {
  const stop = new AbortController();
  const { signal } = stop;
  const { backend, effect } = options;
  const kind = tools.definitions.get(`${effect}`);
  const read = readOptions({ ...options, effect: kind?.transition && effect }, tools);
  const key = `${backend}`;
  const forget = (): unknown => keepers.delete(key);
  if (!keepers.has(key))
    keepers.set(key, Painter.open(read.settings, tools, new AbortController().signal, forget));

  const fly = async (distance: number): Promise<void> => {
    const painter = await Painter.open(read.settings, tools, signal, () => stop.abort());
    const [from, to] = [samplePicture(0), samplePicture(distance)];
    // A cover whose signal has aborted never enters the page.
    const flight = new Flight(painter, new Cover(AbortSignal.abort()), read, to.element, true);
    await flight.load(from, to, signal);
    flight.draw(0.5, true, FULL_QUALITY);
    await painter.finished();
  };
  // They take turns because, on WebGL2, setting one up would block the page until the other's first frame is drawn.
  const flyBothWays = async (): Promise<void> => {
    for (const distance of [500, 10]) await fly(distance);
  };
  const effects = kind && kind.kind !== 'changing' ? [effect] : ['dissolve', 'assemble'];
  try {
    await Promise.all([keepers.get(key), warmUpCapture(tools), flyBothWays()]);
    for (const effect of effects)
      await standIn(samplePicture(0), true, { ...options, effect }, tools, signal);
  } catch (error) {
    forget();
    throw error;
  } finally {
    stop.abort();
  }
}
