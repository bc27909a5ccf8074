// The entry `pixel-blocks/dom`: any element leaves, arrives or becomes another, as blocks. It registers the tag, which it uses.
import '../index.js';
import { warn } from '../util/failure.js';
import { BLOCKS } from './chunks.js';
import { start, TOOLS } from './run.js';
import type { BlockOptions, DisintegrateOptions, Handle, PageChange, TransferOptions } from './types.js';

export type { BlockOptions, DisintegrateOptions, Handle, PageChange, TransferOptions };

/** Turns an element into blocks that leave, and then removes it. Where blocks can't be had, it simply goes. */
export function disintegrate(element: HTMLElement, options?: DisintegrateOptions): Handle {
  return start('disintegrate', element, undefined, options);
}

/** Builds an element of blocks that arrive. It must be in the page, where it may be `hidden` until now. */
export function materialize(element: HTMLElement, options?: BlockOptions): Handle {
  return start('materialize', undefined, element, options);
}

/** The blocks of one element fly to another, and become it. A function as `to` runs exactly once, whatever happens. */
export function transfer(from: HTMLElement, to: HTMLElement | PageChange, options?: TransferOptions): Handle {
  return start('transfer', from, to, options);
}

/** Fetches and compiles what the other three need, so that the first call doesn't wait. It never rejects. */
export async function preload(options?: BlockOptions): Promise<void> {
  TOOLS.RUNTIME.prefetch();
  await BLOCKS.load()
    .then((blocks) => blocks.preload(TOOLS, options))
    .catch((error) => warn(error.message));
}
