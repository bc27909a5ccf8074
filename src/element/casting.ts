// Gives the player its blocks: at once, or at the end of a flight from those that show.
import { type Cast, type Formation, soloCast } from '../core/formation.js';
import { pairedCast } from '../core/pairing.js';
import type { Player } from '../playback/player.js';
import type { Reel } from '../playback/reel.js';
import { isSameList } from '../util/math.js';

/** A whole reel shares one cast, so that no block changes its slot. One with gaps has a cast for each leg. */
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
  const casts: Cast[] = [];
  for (const group of groups) {
    const known = reel.pairing === pairing && reel.casts.find((cast) => isSameList(cast.formations, group));
    casts.push(known || (group.length > 1 ? await pairedCast(group, pairing, signal) : soloCast(group[0])));
  }
  signal.throwIfAborted();
  return { formations, casts, pairing };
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
  const cast = await pairedCast(start ? [target, from] : [from, target], effect.pairing, signal);
  signal.throwIfAborted();
  if (flights.leg) flights.fly({ cast, start, effect }, flightSeconds);
}
