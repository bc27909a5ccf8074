import { importChunk } from './import-chunk.js';

// Known only while the script first runs.
const script = globalThis.document?.currentScript as HTMLScriptElement | null | undefined;

/** For the classic script: imports one of the files that lie beside it. `title` is what a message calls it. */
export async function importBeside<Module>(file: string, title: string): Promise<Module> {
  // On any element, as optimisers that merge scripts drop their attributes.
  const stated = document.querySelector<HTMLElement>('[data-pixel-blocks-base]')?.dataset.pixelBlocksBase;
  const url = new URL(
    file,
    new URL(stated?.trim().replace(/\/?$/, '/') ?? script?.src ?? '', document.baseURI),
  ).href;
  return importChunk({
    name: url,
    title,
    load: () => import(/* @vite-ignore */ url),
    advice:
      'Put the pixel-blocks-*.js files beside the script, ' +
      'or name their folder in data-pixel-blocks-base on the script tag.',
  });
}
