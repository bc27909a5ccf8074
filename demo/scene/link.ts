// A scene as URL parameters. People store these: see "The link format" in docs/playground.md before changing it.
import type { PixelBlocks } from 'pixel-blocks';
import { isTextStyle, type Scene } from './scene.js';

export const LINK_VERSION = 1;

export function paramsOf({ sources, settings }: Scene): URLSearchParams {
  return new URLSearchParams([
    ['v', `${LINK_VERSION}`],
    ...sources.map(({ url, file }) => (file ? ['file', file.name] : ['src', url])),
    ...Object.entries(settings),
  ]);
}

/** Anyone can write a link, so only the element's own attributes and checked text styles get through. */
export function sceneOf(params: URLSearchParams): Scene {
  const { observedAttributes } = customElements.get('pixel-blocks') as typeof PixelBlocks;
  const scene: Scene = { sources: [], settings: {} };
  for (const [key, value] of params) {
    // Some editors escape the ampersands of an address twice.
    const name = key.trim().toLowerCase().replace(/^amp;/, '');
    if (name === 'src') {
      if (value.trim()) scene.sources.push({ url: value.trim() });
    } else if (observedAttributes.includes(name) || isTextStyle(name, value)) {
      scene.settings[name] = value;
    }
  }
  if (scene.sources.length) delete scene.settings.text;
  return scene;
}
