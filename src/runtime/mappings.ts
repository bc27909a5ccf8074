// Decides which block of one formation becomes which block of another.
import { PAIRING } from '../core/chunks.js';
import { type Formation, type Mapping, singleMapping } from '../core/formation.js';
import type { Player } from '../playback/player.js';
import type { Sequence } from '../playback/sequence.js';
import { isSameList } from '../util/math.js';

/** If all slides are loaded, they share one mapping, so no block changes its slot. Otherwise each pair has its own. */
export async function sequenceOf(
  formations: Sequence['formations'],
  { locator, pairing }: Player,
  signal: AbortSignal,
): Promise<Sequence> {
  const present = (list: Sequence['formations']): Formation[] => list.filter((formation) => !!formation);
  const mustBePairs = async (): Promise<boolean> =>
    pairing === 'layers' || (await PAIRING.load()).haveCommonParts(present(formations), signal);
  const groups =
    formations.every(Boolean) && (formations.length < 3 || !(await mustBePairs()))
      ? [present(formations)]
      : formations.flatMap((here, at) =>
          here ? [present([here, formations[(at + 1) % formations.length]])] : [],
        );
  const known = locator.sequence.pairing === pairing ? locator.sequence.mappings : [];
  const mappings: Mapping[] = [];
  for (const group of groups) {
    mappings.push(
      known.find((mapping) => isSameList(mapping.formations, group)) ??
        (group.length > 1
          ? await (await PAIRING.load()).pairedMapping(group, pairing, signal)
          : singleMapping(group[0])),
    );
  }
  signal.throwIfAborted();
  return { formations, mappings, pairing };
}

/** Starts a transition from the blocks that show. Going backward plays the opposite transition in reverse. */
export async function transitionTo(
  target: Formation,
  isBackward: boolean,
  player: Player,
  signal: AbortSignal,
): Promise<void> {
  const { transition, transitionSeconds } = player;
  const effect = player.transitionEffect!;
  player.beginTransition();
  const from = transition.headFor(target, transitionSeconds);
  if (!from) return;
  // In reverse a transition starts with the blocks at home, so blocks that are scattered must go forward.
  const start = Number(isBackward && !player.isScattered);
  const { pairedMapping } = await PAIRING.load();
  const mapping = await pairedMapping(start ? [target, from] : [from, target], effect.pairing, signal);
  signal.throwIfAborted();
  if (transition.route) transition.play({ mapping, start, effect }, transitionSeconds);
}
