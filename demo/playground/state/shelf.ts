// The visitor's own files. They are kept in this browser, read through object URLs, and sent nowhere.
import { clear, createStore, set, values } from 'idb-keyval';
import { type FileName, fileNameOf, type SceneSource, stampOf } from '../../scene/scene.js';
import { say } from '../notice.js';

const database = createStore('pixel-blocks', 'files');
const keyOf = ({ name, stamp }: FileName): string => `${stamp}/${name}`;

/** A file that was picked or dropped only points to the disk, and can't be read once it is moved or changed there. */
async function copyOf(file: File): Promise<File> {
  const { name, type, lastModified } = file;
  return new File([await new Response(file.stream()).blob()], name, { type, lastModified });
}

const sourceOf = (file: File): SceneSource => ({ url: URL.createObjectURL(file), file });

export class Shelf {
  readonly #sources = new Map<string, SceneSource>();
  #hasComplained = false;

  get sources(): SceneSource[] {
    return [...this.#sources.values()];
  }

  /** Storage that can't be read is of no concern until there is a file to keep. */
  async open(): Promise<void> {
    const read = async (): Promise<File[]> => values<File>(database);
    for (const file of await read().catch(() => [])) this.#put(sourceOf(file));
  }

  find(file: FileName): SceneSource | undefined {
    return this.#sources.get(keyOf(file));
  }

  /** Rejects if the file can't be read. */
  async sourceFor(file: File): Promise<SceneSource> {
    return this.find({ name: file.name, stamp: stampOf(file) }) ?? sourceOf(await copyOf(file));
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
    const key = keyOf(fileNameOf(source)!);
    this.#sources.set(key, source);
    return key;
  }
}
