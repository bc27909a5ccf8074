import type { Chunk } from './chunk.js';

/** The build of the classic script puts this in place of each `Chunk` whose code that script holds. */
export function includedChunk<Module>(
  get: () => Module,
): Pick<Chunk<Module>, 'module' | 'load' | 'prefetch'> {
  return {
    // Modules may import each other, so this one need not have run yet when its chunk is declared.
    get module() {
      return get();
    },
    load: async () => get(),
    prefetch() {},
  };
}
