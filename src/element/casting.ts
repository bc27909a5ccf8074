// Gives the player its blocks: at once, or at the end of a flight from those that show.
import { type Mapping, type Formation, singleMapping } from '../core/formation.js';
import { pairedMapping } from '../core/pairing.js';
import type { Player } from '../playback/player.js';
import type { Reel } from '../playback/reel.js';
import { isSameList } from '../util/math.js';

/** A whole reel shares one mapping, so that no block changes its slot. One with gaps has a mapping for each leg. */
export async function reelOf(
  formations: Reel['formations'],
  { reel, pairing }: Player,
  signal: AbortSignal,
): Promise<Reel> {
  const present = (list: Reel['formations']): Formation[] => list.filter((formation) => !!formation);
  const groups =
    formations.every(Boolean) && (pairing !== 'layers' || formations.length < 3)
      ? [present(formations)]
      : formations.flatMap((here, at) =>
          here ? [present([here, formations[(at + 1) % formations.length]])] : [],
        );
  const mappings: Mapping[] = [];
  for (const group of groups) {
    const known =
      reel.pairing === pairing && reel.mappings.find((mapping) => isSameList(mapping.formations, group));
    mappings.push(
      known || (group.length > 1 ? await pairedMapping(group, pairing, signal) : singleMapping(group[0])),
    );
  }
  signal.throwIfAborted();
  return { formations, mappings, pairing };
}

/** A flight back is the flight here, played in reverse. */
export async function flyTo(
  target: Formation,
  isBackward: boolean,
  player: Player,
  signal: AbortSignal,
): Promise<void> {
  const { flights, flightSeconds } = player;
  const effect = player.transition!;
  player.takeOff();
  const from = flights.aim(target, flightSeconds);
  if (!from) return;
  // Played in reverse, a flight starts from home, so it can't take up blocks that are away.
  const start = Number(isBackward && !player.isScattered);
  const mapping = await pairedMapping(start ? [target, from] : [from, target], effect.pairing, signal);
  signal.throwIfAborted();
  if (flights.leg) flights.fly({ mapping, start, effect }, flightSeconds);
}
