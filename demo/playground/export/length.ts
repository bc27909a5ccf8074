import { definitions } from '../../../src/effects/index.js';
import { guessKind, type Scene, type SceneSource } from '../../scene/scene.js';
import { withSettings } from '../state/edits.js';
import { effectsOf, valueOf } from '../state/manifest.js';
import { timelineOf } from '../state/relevance.js';
import { footageOf } from './footage.js';

const USUAL_SECONDS = 5;

/** 0 for a source that doesn't move, or doesn't tell. */
async function ownSeconds(source: SceneSource): Promise<number> {
  const done = new AbortController();
  const footage = await footageOf(source, done.signal).catch(() => undefined);
  done.abort();
  return footage && footage.seconds < Infinity ? footage.seconds : 0;
}

/** Whole cycles of the first effect that repeats within the usual length; 0 if none does. */
function cycleSeconds(scene: Scene): number {
  const cycles = effectsOf(scene).map((effect) => {
    const { clock, bound } = definitions.get(effect)!;
    const values = Object.fromEntries(
      bound.map(({ key, attribute }) => [key, valueOf(scene, attribute) as number]),
    );
    return clock ? clock.period / Math.abs(clock.rate(values)) : Infinity;
  });
  const cycle = cycles.find((seconds) => seconds <= USUAL_SECONDS);
  return cycle ? cycle * Math.round(USUAL_SECONDS / cycle) : 0;
}

/** How long a film must be to show all of the scene once, and with `loops` to end where it began. */
export async function naturalSeconds(scene: Scene, loops: boolean): Promise<number> {
  const { seconds, alternates } = timelineOf(withSettings(scene, { loop: loops ? '' : undefined }));
  // A fall takes its own time, and goes on after the timeline has ended.
  if (!loops && effectsOf(scene).includes('topple')) return Math.max(seconds, USUAL_SECONDS);
  if (seconds) return loops && alternates ? 2 * seconds : seconds;
  const [source] = scene.sources;
  const spin = Math.abs(Number(valueOf(scene, 'spin')));
  if (source && guessKind(source) === 'model' && spin) return 360 / spin;
  return (source && (await ownSeconds(source))) || cycleSeconds(scene) || USUAL_SECONDS;
}
