import type { Formation } from '../core/formation.js';
import type { LookName, Source } from '../sources/source.js';

/** What `look` comes to for each kind of source. */
export interface Looks {
  picture: LookName;
  model: LookName;
}

/** What an element has to show. It is replaced and never changed. */
export interface Lineup {
  /** All sources in their order, with those that failed, and gaps for those still on their way. */
  all: (Source | undefined)[];
  /** The latest source, or the first good one of several. */
  lead?: Source;
  /** The source that sizes the element. */
  sizing?: Source;
  /** The sources that became blocks, and those blocks. */
  shown: Source[];
  formations: Formation[];
  /** Those that the formations were made for. */
  looks: Looks;
  /** The triangles of a block that isn't a box. */
  shape?: Float32Array;
}

export const EMPTY_LINEUP: Lineup = {
  all: [],
  shown: [],
  formations: [],
  looks: { picture: 'photo', model: 'voxel' },
};

/** The source that is showing, given the index of the formation that is. */
export function currentSource({ shown, lead }: Lineup, index: number): Source | undefined {
  return shown.length > 1 ? shown[index] : (shown[0] ?? lead);
}
