import type { Mapping, Formation } from '../core/formation.js';
import type { Pairing } from '../core/pairing.js';

/** The blocks of the sources that the timeline goes through. */
export interface Reel {
  /** In their order, with gaps for those that are not held. */
  formations: (Formation | undefined)[];
  mappings: Mapping[];
  pairing?: Pairing;
}

/** The way between two formations of a mapping. */
export interface Leg {
  mapping: Mapping;
  here: number;
  next: number;
}

export const EMPTY_REEL: Reel = { formations: [], mappings: [] };

export function endsOf({ mapping, here, next }: Leg): Formation[] {
  return [mapping.formations[here], mapping.formations[next]];
}

/** The leg from a source to the next. Blocks that are not changing can do without the next. */
export function legFrom(
  { formations, mappings }: Reel,
  source: number,
  isChanging: boolean,
): Leg | undefined {
  const legs = mappings.flatMap((mapping) => {
    const here = mapping.formations.indexOf(formations[source]!);
    return here < 0 ? [] : { mapping, here, next: (here + 1) % mapping.formations.length };
  });
  const following = formations[(source + 1) % formations.length];
  return legs.find((leg) => endsOf(leg)[1] === following) ?? (isChanging ? undefined : legs[0]);
}
