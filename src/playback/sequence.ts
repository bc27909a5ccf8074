import type { Formation, Mapping } from '../core/formation.js';
import type { Pairing } from '../core/pairing.js';

/** The blocks of the slides that the timeline goes through. */
export interface Sequence {
  /** They are in the slides' order, with a gap for each slide that has no blocks now. */
  formations: (Formation | undefined)[];
  mappings: Mapping[];
  pairing?: Pairing;
}

/** The way from one formation of a mapping to another. Both are indices into its formations. */
export interface Route {
  mapping: Mapping;
  here: number;
  next: number;
}

export const EMPTY_SEQUENCE: Sequence = { formations: [], mappings: [] };

export function endsOf({ mapping, here, next }: Route): Formation[] {
  return [mapping.formations[here], mapping.formations[next]];
}

/** The route from a slide to the one after it. While the blocks are not changing slides, that one may be missing. */
export function routeFrom(sequence: Sequence, slide: number, isChanging: boolean): Route | undefined {
  const { formations, mappings } = sequence;
  const routes = mappings.flatMap((mapping) => {
    const here = mapping.formations.indexOf(formations[slide]!);
    return here < 0 ? [] : { mapping, here, next: (here + 1) % mapping.formations.length };
  });
  const following = formations[(slide + 1) % formations.length];
  return routes.find((route) => endsOf(route)[1] === following) ?? (isChanging ? undefined : routes[0]);
}
