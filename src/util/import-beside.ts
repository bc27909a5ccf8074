import { importChunk } from './import-chunk.js';

// `currentScript` is set only while the script first runs, so it is saved here.
const script = globalThis.document?.currentScript as HTMLScriptElement | null | undefined;

/** For the classic script: imports one of the files that lie beside it. `title` is what a message calls it. */
export async function importBeside<Module>(file: string, title: string): Promise<Module> {
  // The attribute may be on any element, because optimisers that merge scripts drop the script tag's attributes.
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
