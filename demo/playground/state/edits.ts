// The changes that can be made to a scene. Each gives a new one.
import { SAMPLES, TEXT_LOOK } from '../../scene/samples.js';
import {
  isText,
  nameOf,
  type Scene,
  type SceneSource,
  slidesOf,
  TEXT_STYLES,
  textSlide,
  withSlides,
} from '../../scene/scene.js';
import { isDefault } from './manifest.js';
import { singleMotion, SLIDESHOW_SETTINGS, slideshowMotion } from './slideshow.js';

/** `undefined` puts a setting back to its default. */
export type Changes = Record<string, string | undefined>;

export const FIRST_WIDTH = '640';
const FIRST_TEXT = 'Hello';
/** What the visitor has written, as opposed to tuned. */
const CONTENT = ['text', 'alt', ...TEXT_STYLES];

/** A setting that is changed is the visitor's from then on, so no preset or slide takes it back. */
export function withSettings(scene: Scene, changes: Changes): Scene {
  const entries = Object.entries({ ...scene.settings, ...changes });
  const kept = entries.filter((entry): entry is [string, string] => entry[1] !== undefined);
  return {
    ...scene,
    settings: Object.fromEntries(kept),
    lent: scene.lent?.filter((name) => !(name in changes)),
    setAside: SLIDESHOW_SETTINGS.some((name) => name in changes) ? undefined : scene.setAside,
  };
}

/** Left to itself, the element answers a gap with blocks so small that it closes again. */
export function withSetting(scene: Scene, name: string, value: string | undefined): Scene {
  const needsBigBlocks =
    name === 'gap' && Number(value) > 0 && ['look', 'grid'].every((other) => isDefault(scene, other));
  return withSettings(scene, { [name]: value, ...(needsBigBlocks && { look: 'photo' }) });
}

/** Puts the settings that pass the test back to their defaults. */
export function without(scene: Scene, test: (name: string) => boolean): Scene {
  const names = [...Object.keys(scene.settings), ...SLIDESHOW_SETTINGS].filter(test);
  return withSettings(scene, Object.fromEntries(names.map((name) => [name, undefined])));
}

function suggestedAlt(sources: SceneSource[]): string | undefined {
  const plain = (name: string): string => name.replace(/\.\w+$/, '');
  const describe = (source: SceneSource): string =>
    source.missing
      ? plain(source.missing.name)
      : (source.text ?? SAMPLES[source.url]?.alt ?? plain(nameOf(source)));
  return sources.map(describe).join('. ') || undefined;
}

/** Goes from the motion of one source to that of several, or back. What it replaces is kept for the way back. */
function withMotionForCount(scene: Scene): Scene {
  const setAside = Object.fromEntries(SLIDESHOW_SETTINGS.map((name) => [name, scene.settings[name]]));
  if (scene.sources.length > 1)
    return { ...withSettings(scene, scene.setAside ?? slideshowMotion(scene)), setAside };
  const restored = withSettings(scene, scene.setAside ?? {});
  return { ...withSettings(restored, singleMotion(restored)), setAside };
}

/** For a scene whose motion has just been replaced. One with a single source stays as it is. */
export function withEverySlide(scene: Scene): Scene {
  return scene.sources.length > 1 ? withMotionForCount(scene) : scene;
}

/** An `alt` that the visitor wrote stays; one that we suggested follows the sources. */
export function withSources(before: Scene, sources: SceneSource[]): Scene {
  const { alt } = before.settings;
  const isOurs = alt === undefined || alt === suggestedAlt(before.sources);
  const gone = before.sources.filter((source) => !sources.includes(source));
  const lent = before.lent?.filter((name) => !gone.some(({ url }) => url === name));
  const changed = withSlides({ ...before, lent }, sources);
  const scene = withSettings(changed, { alt: isOurs ? suggestedAlt(changed.sources) : alt });
  return sources.length > 1 === before.sources.length > 1 ? scene : withMotionForCount(scene);
}

/** Takes out what a preset has lent. The samples stay if the visitor has removed all other sources. */
export function withoutLent(before: Scene): Scene {
  const { sources, lent = [] } = before;
  const own = sources.filter(({ url }) => !lent.includes(url));
  const scene = own.length && own.length < sources.length ? withSources(before, own) : before;
  return { ...without(scene, (name) => lent.includes(name)), lent: undefined };
}

/** Shows the text that the scene had last, in place of the slides or after them. */
export function withText(scene: Scene, isAdding: boolean): Scene {
  const { color = TEXT_LOOK.color, font = TEXT_LOOK.font } = scene.settings;
  const slides = slidesOf(scene);
  const text = slides.findLast(isText)?.text || scene.settings.text || FIRST_TEXT;
  const shown = withSources(scene, [...(isAdding ? slides : []), textSlide(text)]);
  return withSettings(shown, { color, font });
}

export function withDefaults(scene: Scene): Scene {
  const plain = without(withoutLent(scene), (name) => !CONTENT.includes(name));
  return withEverySlide(withSettings({ ...plain, backdrop: undefined }, { width: FIRST_WIDTH }));
}

/** Just the first source, or the text, with its ground left out as in the scene. */
export function bare(scene: Scene): Scene {
  const first = withSlides({ sources: [], settings: scene.settings }, scene.sources.slice(0, 1));
  const kept = ['key-color', 'key-tolerance', ...(first.sources.length ? [] : ['text', ...TEXT_STYLES])];
  return without(first, (name) => !kept.includes(name));
}
