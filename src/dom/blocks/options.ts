// The options of a call are read as the element reads its settings, with the same units and the same warnings.
import type { Definition } from '../../effects/registry.js';
import type { PixelBlocks } from '../../element/pixel-blocks.js';
import { warn } from '../../util/failure.js';
import { clamp } from '../../util/math.js';
import type { TransferOptions } from '../types.js';
import type { Tools } from './types.js';

const DEFAULT_SECONDS = 1.2;

export interface FlightOptions {
  /** An element that is never put in the page. */
  settings: PixelBlocks;
  /** The effect that was asked for, and the one for a change in place if none was. */
  effect?: Definition;
  flip: Definition;
  arc?: number;
  keeps: boolean;
  absorbs: boolean;
}

export function elementWith(options: TransferOptions): PixelBlocks {
  const element = document.createElement('pixel-blocks');
  // `remove` is a method of the element's too, and the handle does the pausing.
  const given = Object.entries(options).filter(
    ([name, value]) => value !== undefined && name in element && name !== 'remove' && name !== 'paused',
  );
  return Object.assign(element, { duration: DEFAULT_SECONDS }, Object.fromEntries(given));
}

/** The seconds that this many timed steps take. */
export function secondsOf({ duration }: PixelBlocks, steps = 1): number {
  const list = [duration].flat();
  return Array.from({ length: steps }, (_, step) => list[step % list.length]).reduce(
    (sum, each) => sum + each,
  );
}

export function readOptions(
  { effect, arc, keep, absorb, ...rest }: TransferOptions,
  { definitions }: Tools,
): FlightOptions {
  const settings = elementWith({ ...rest, transition: effect });
  const share = parseFloat(`${arc}`);
  if (arc != null && !Number.isFinite(share)) warn(`arc ignores "${arc}". It takes a number from -1 to 1.`);
  return {
    settings,
    effect: definitions.get(settings.transition)?.transition,
    flip: definitions.get('flip')!,
    arc: Number.isFinite(share) ? clamp(share, -1, 1) : undefined,
    keeps: !!keep,
    absorbs: !!absorb,
  };
}
