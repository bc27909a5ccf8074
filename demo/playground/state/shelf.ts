// The visitor's own files. They are kept in this browser, read through object URLs, and sent nowhere.
import { clear, createStore, set, values } from 'idb-keyval';
import { type SceneSource, stampOf } from '../../scene/scene.js';
import { say } from '../notice.js';

const database = createStore('pixel-blocks', 'files');
const keyOf = (name: string, stamp: string): string => `${stamp}/${name}`;

export class Shelf {
  readonly #sources = new Map<string, SceneSource>();
  #hasComplained = false;

  get sources(): SceneSource[] {
    return [...this.#sources.values()];
  }

  /** Storage that can't be read is of no concern until there is a file to keep. */
  async open(): Promise<void> {
    const read = async (): Promise<File[]> => values<File>(database);
    for (const file of await read().catch(() => [])) this.#put(this.sourceFor(file));
  }

  find(name: string, stamp: string): SceneSource | undefined {
    return this.#sources.get(keyOf(name, stamp));
  }

  sourceFor(file: File): SceneSource {
    return this.find(file.name, stampOf(file)) ?? { url: URL.createObjectURL(file), file };
  }

  async keep(source: SceneSource): Promise<void> {
    const key = this.#put(source);
    try {
      await set(key, source.file, database);
    } catch {
      if (!this.#hasComplained)
        say(
          'storage',
          "This browser's storage is full or turned off, so your files last only until you leave this page.",
        );
      this.#hasComplained = true;
    }
  }

  /** Resolves with whether the storage let itself be emptied. */
  async forget(): Promise<boolean> {
    this.#sources.clear();
    try {
      await clear(database);
      return true;
    } catch {
      return false;
    }
  }

  #put(source: SceneSource): string {
    const key = keyOf(source.file!.name, stampOf(source.file!));
    this.#sources.set(key, source);
    return key;
  }
}
