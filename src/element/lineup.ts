import type { Formation } from '../core/formation.js';
import type { LookName, Source } from '../sources/source.js';

/** What `look` comes to for each kind of source. */
export interface Looks {
  picture: LookName;
  model: LookName;
}

/** What an element has to show. It is replaced and never changed. */
export interface Lineup {
  /** All sources in their order, with those that failed, and gaps for those that are not held. */
  all: (Source | undefined)[];
  /** The source that was last asked for. */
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

/** The source that is showing, given the formation that is. A flight counts as showing its goal. */
export function currentSource(
  { shown, formations, lead }: Lineup,
  formation?: Formation,
): Source | undefined {
  return shown.length === 1 ? shown[0] : (shown[formations.indexOf(formation!)] ?? lead);
}
