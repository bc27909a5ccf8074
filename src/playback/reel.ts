import type { Cast, Formation } from '../core/formation.js';
import type { Pairing } from '../core/pairing.js';

/** The blocks of the sources that the timeline goes through. */
export interface Reel {
  /** In their order, with gaps for those that are not held. */
  formations: (Formation | undefined)[];
  casts: Cast[];
  pairing?: Pairing;
}

/** The way between two formations of a cast. */
export interface Leg {
  cast: Cast;
  here: number;
  next: number;
}

export const EMPTY_REEL: Reel = { formations: [], casts: [] };

export function endsOf({ cast, here, next }: Leg): Formation[] {
  return [cast.formations[here], cast.formations[next]];
}

/** The leg from a source to the next. Blocks that are not changing can do without the next. */
export function legFrom({ formations, casts }: Reel, source: number, isChanging: boolean): Leg | undefined {
  const legs = casts.flatMap((cast) => {
    const here = cast.formations.indexOf(formations[source]!);
    return here < 0 ? [] : { cast, here, next: (here + 1) % cast.formations.length };
  });
  const following = formations[(source + 1) % formations.length];
  return legs.find((leg) => endsOf(leg)[1] === following) ?? (isChanging ? undefined : legs[0]);
}
