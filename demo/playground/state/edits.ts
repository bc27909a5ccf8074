// The changes that can be made to a scene. Each gives a new one.
import { SAMPLES, TEXT_LOOK } from '../../scene/samples.js';
import { nameOf, type Scene, type SceneSource, TEXT_STYLES } from '../../scene/scene.js';
import { effectsOf, isDefault } from './manifest.js';
import { isChanging, isTimed } from './relevance.js';

/** `undefined` puts a setting back to its default. */
export type Changes = Record<string, string | undefined>;

export const FIRST_WIDTH = '640';
const FIRST_TEXT = 'Hello';
/** What the visitor has written, as opposed to tuned. */
const CONTENT = ['text', 'alt', ...TEXT_STYLES];

export function withSettings(scene: Scene, changes: Changes): Scene {
  const entries = Object.entries({ ...scene.settings, ...changes });
  const kept = entries.filter((entry): entry is [string, string] => entry[1] !== undefined);
  return { ...scene, settings: Object.fromEntries(kept) };
}

/** Left to itself, the element answers a gap with blocks so small that it closes again. */
export function withSetting(scene: Scene, name: string, value: string | undefined): Scene {
  const needsBigBlocks =
    name === 'gap' && Number(value) > 0 && ['look', 'grid'].every((other) => isDefault(scene, other));
  return withSettings(scene, { [name]: value, ...(needsBigBlocks && { look: 'photo' }) });
}

/** Puts the settings that pass the test back to their defaults. */
export function without(scene: Scene, test: (name: string) => boolean): Scene {
  const kept = Object.entries(scene.settings).filter(([name]) => !test(name));
  return { ...scene, settings: Object.fromEntries(kept) };
}

function suggestedAlt(sources: SceneSource[]): string | undefined {
  const describe = (source: SceneSource): string =>
    SAMPLES[source.url]?.alt ?? nameOf(source).replace(/\.\w+$/, '');
  return sources.map(describe).join('. ') || undefined;
}

/** Several sources need an effect that goes from one to the next, and a loop to go round. */
export function asSlideshow(scene: Scene): Scene {
  const effects = effectsOf(scene);
  const added = effects.some(isChanging) ? [] : effects.includes('hold') ? ['morph'] : ['hold', 'morph'];
  const list = [...effects.filter(isTimed), ...added, ...effects.filter((effect) => !isTimed(effect))];
  return withSettings(scene, { loop: '', ...(added.length && { effect: list.join(' ') }) });
}

function asSingle(scene: Scene): Scene {
  const left = effectsOf(scene).filter((effect) => !isChanging(effect));
  if (left.some((effect) => isTimed(effect) && effect !== 'hold'))
    return withSettings(scene, { effect: left.join(' ') });
  const effect = left.filter((effect) => effect !== 'hold').join(' ') || undefined;
  return withSettings(scene, { effect, loop: undefined, duration: undefined });
}

/** An `alt` that the visitor wrote stays; one that we suggested follows the sources. */
export function withSources(before: Scene, sources: SceneSource[]): Scene {
  const { alt } = before.settings;
  const isOurs = alt === undefined || alt === suggestedAlt(before.sources);
  const scene = withSettings({ ...before, sources }, { alt: isOurs ? suggestedAlt(sources) : alt });
  if (sources.length > 1)
    return sources.every((source) => before.sources.includes(source)) ? scene : asSlideshow(scene);
  return before.sources.length > 1 ? asSingle(scene) : scene;
}

/** Shows the text that the scene had last. */
export function withText(scene: Scene): Scene {
  const { text, color = TEXT_LOOK.color, font = TEXT_LOOK.font } = scene.settings;
  return withSettings(withSources(scene, []), { text: text || FIRST_TEXT, color, font });
}

export function withDefaults(scene: Scene): Scene {
  const plain = withSettings(
    without(scene, (name) => !CONTENT.includes(name)),
    { width: FIRST_WIDTH },
  );
  return scene.sources.length > 1 ? asSlideshow(plain) : plain;
}

/** Just the first source, or the text, with its ground left out as in the scene. */
export function bare(scene: Scene): Scene {
  const kept = ['key-color', 'key-tolerance', ...(scene.sources.length ? [] : ['text', ...TEXT_STYLES])];
  return without({ ...scene, sources: scene.sources.slice(0, 1) }, (name) => !kept.includes(name));
}
