import { Chunk } from './chunk.js';

// `currentScript` is set only while the script first runs, so it is saved here.
const script = globalThis.document?.currentScript as HTMLScriptElement | null | undefined;

function urlOf(file: string): string {
  // The attribute may be on any element, because optimisers that merge scripts drop the script tag's attributes.
  const stated = document.querySelector<HTMLElement>('[data-pixel-blocks-base]')?.dataset.pixelBlocksBase;
  return new URL(file, new URL(stated?.trim().replace(/\/?$/, '/') ?? script?.src ?? '', document.baseURI))
    .href;
}

/** For the classic script: one of the files that lie beside it. */
export class ChunkBeside<Module> extends Chunk<Module> {
  override advice =
    'Put the pixel-blocks-*.js files beside the script, ' +
    'or name their folder in data-pixel-blocks-base on the script tag.';
  readonly #file: string;

  constructor(title: string, file: string) {
    super(title, () => import(/* @vite-ignore */ urlOf(file)));
    this.#file = file;
  }

  protected override get url(): string {
    return urlOf(this.#file);
  }
}
