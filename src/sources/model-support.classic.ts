import { importChunk } from '../util/import-chunk.js';
import type { ModelSupport } from '../models/types.js';

const FILE = 'pixel-blocks-models.js';
// Known only while the script first runs.
const script = globalThis.document?.currentScript as HTMLScriptElement | null | undefined;

export async function loadModelSupport(): Promise<ModelSupport> {
  // On any element, as optimisers that merge scripts drop their attributes.
  const stated = document.querySelector<HTMLElement>('[data-pixel-blocks-base]')?.dataset.pixelBlocksBase;
  const url = new URL(
    FILE,
    new URL(stated?.trim().replace(/\/?$/, '/') ?? script?.src ?? '', document.baseURI),
  ).href;
  return importChunk({
    name: url,
    title: 'Model support',
    load: () => import(/* @vite-ignore */ url),
    advice:
      'Put the pixel-blocks-*.js files beside the script, ' +
      'or name their folder in data-pixel-blocks-base on the script tag.',
  });
}
