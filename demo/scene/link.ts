// A scene as URL parameters. People store these: see "The link format" in docs/playground.md before changing it.
import type { PixelBlocks } from 'pixel-blocks';
import {
  type FileName,
  fileNameOf,
  isText,
  isTextStyle,
  type Scene,
  type SceneSource,
  textSlide,
  withSlides,
} from './scene.js';

export const LINK_VERSION = 1;

function entriesOf(source: SceneSource): string[][] {
  if (isText(source)) return [['slide', source.text!]];
  const file = fileNameOf(source);
  if (!file) return [['src', source.url]];
  return [
    ['file', file.name],
    ['stamp', file.stamp],
  ];
}

export function paramsOf({ sources, settings, backdrop, lent = [] }: Scene): URLSearchParams {
  return new URLSearchParams([
    ['v', `${LINK_VERSION}`],
    ...sources.flatMap(entriesOf),
    ...Object.entries(settings),
    ...(backdrop ? [['backdrop', backdrop]] : []),
    ...lent.map((name) => ['lent', name]),
  ]);
}

/** Anyone can write a link, so only the element's own attributes and checked text styles get through. */
export function sceneOf(params: URLSearchParams, findFile?: (file: FileName) => SceneSource): Scene {
  const { observedAttributes } = customElements.get('pixel-blocks') as typeof PixelBlocks;
  const scene: Scene = { sources: [], settings: {} };
  const stamps = params.getAll('stamp');
  for (const [key, value] of params) {
    // Some editors escape the ampersands of an address twice.
    const name = key.trim().toLowerCase().replace(/^amp;/, '');
    if (name === 'src') {
      if (value.trim()) scene.sources.push({ url: value.trim() });
    } else if (name === 'slide') {
      scene.sources.push(textSlide(value));
    } else if (name === 'file') {
      if (findFile) scene.sources.push(findFile({ name: value, stamp: stamps.shift() ?? '' }));
    } else if (name === 'backdrop') {
      if (value === 'light' || value === 'dark') scene.backdrop = value;
    } else if (name === 'lent') {
      (scene.lent ??= []).push(value);
    } else if (observedAttributes.includes(name) || isTextStyle(name, value)) {
      scene.settings[name] = value;
    }
  }
  return withSlides(scene, scene.sources);
}
