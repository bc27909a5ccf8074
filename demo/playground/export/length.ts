import { definitions } from '../../../src/effects/index.js';
import { loadVideo } from '../../../src/sources/live.js';
import { guessKind, type Scene } from '../../scene/scene.js';
import { withSettings } from '../state/edits.js';
import { effectsOf, valueOf } from '../state/manifest.js';
import { timelineOf } from '../state/relevance.js';

const USUAL_SECONDS = 5;

async function videoSeconds(url: string): Promise<number> {
  const done = new AbortController();
  const seconds = (await loadVideo(url, null, done.signal))?.duration ?? 0;
  done.abort();
  return seconds < Infinity ? seconds : 0;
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
  if (seconds) return loops && alternates ? 2 * seconds : seconds;
  const [source] = scene.sources;
  const kind = source && guessKind(source);
  const spin = Math.abs(Number(valueOf(scene, 'spin')));
  if (kind === 'model' && spin) return 360 / spin;
  return (kind === 'video' && (await videoSeconds(source.url))) || cycleSeconds(scene) || USUAL_SECONDS;
}
