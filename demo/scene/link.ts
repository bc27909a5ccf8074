// A scene as URL parameters. People store these: see "The link format" in docs/playground.md before changing it.
import type { PixelBlocks } from 'pixel-blocks';
import { isTextStyle, type Scene, type SceneSource, stampOf } from './scene.js';

export const LINK_VERSION = 1;

export function paramsOf({ sources, settings }: Scene): URLSearchParams {
  return new URLSearchParams([
    ['v', `${LINK_VERSION}`],
    ...sources.flatMap(({ url, file }) =>
      file
        ? [
            ['file', file.name],
            ['stamp', stampOf(file)],
          ]
        : [['src', url]],
    ),
    ...Object.entries(settings),
  ]);
}

/** Anyone can write a link, so only the element's own attributes and checked text styles get through. */
export function sceneOf(
  params: URLSearchParams,
  findFile?: (name: string, stamp: string) => SceneSource | undefined,
): Scene {
  const { observedAttributes } = customElements.get('pixel-blocks') as typeof PixelBlocks;
  const scene: Scene = { sources: [], settings: {} };
  const stamps = params.getAll('stamp');
  for (const [key, value] of params) {
    // Some editors escape the ampersands of an address twice.
    const name = key.trim().toLowerCase().replace(/^amp;/, '');
    if (name === 'src') {
      if (value.trim()) scene.sources.push({ url: value.trim() });
    } else if (name === 'file') {
      const source = findFile?.(value, stamps.shift() ?? '');
      if (source) scene.sources.push(source);
    } else if (observedAttributes.includes(name) || isTextStyle(name, value)) {
      scene.settings[name] = value;
    }
  }
  return scene;
}
