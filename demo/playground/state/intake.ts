// How sources come into the scene: picked, dropped, pasted or named by their address.
import { nameOf, type Scene, type SceneSource, slidesOf } from '../../scene/scene.js';
import { say, sayMeanwhile } from '../notice.js';
import { problemWith } from './check.js';
import { withSources } from './edits.js';
import { askForMissing, fillMissing } from './missing.js';
import { withLookOf } from './presets.js';
import type { Shelf } from './shelf.js';
import { isSameScene, type Store } from './store.js';

/** The visitor has turned to a text, changed its words, or gone to other sources altogether. */
function isOtherContent(before: Scene, { sources, settings }: Scene): boolean {
  if (!sources.length) return before.sources.length > 0 || settings.text !== before.settings.text;
  return !sources.some((source) => before.sources.includes(source));
}

/** Sources that the visitor has asked for. */
interface Choice {
  names: string;
  url?: string;
  isAdding: boolean;
}

export class Intake {
  /** New sources join the list, and don't replace it. */
  isAdding = false;
  readonly #store: Store;
  readonly #shelf: Shelf;
  /** Files keep their order, however long each takes to check. */
  #queue = Promise.resolve();
  /** The choices that are still being checked, oldest first. One that a later choice has replaced is taken out. */
  #waiting: Choice[] = [];
  /** The scene as it was last seen here, which tells the visitor's other edits from our own. */
  #seen: Scene;

  constructor(store: Store, shelf: Shelf) {
    this.#store = store;
    this.#shelf = shelf;
    this.#seen = store.scene;
    store.subscribe(() => {
      if (isOtherContent(this.#seen, store.scene)) this.#setWaiting([]);
      this.#seen = store.scene;
    });
  }

  /** For a source that is known to be good. */
  use(source: SceneSource): void {
    if (!this.isAdding) this.#setWaiting([]);
    this.#show([source], [], this.isAdding);
  }

  useFiles(files: File[]): void {
    const choice = this.#wait(files.map(({ name }) => name).join(', '));
    this.#queue = this.#queue.then(async () => {
      const results: (SceneSource | string)[] = [];
      for (const file of files) results.push(await this.#open(file));
      this.#finish(choice, results);
    });
  }

  /** It is not queued, as a server that never answers must not hold up the files that come after it. */
  async useAddress(url: string): Promise<void> {
    // Enter in the field is also a change of the field, and both ask for the address.
    if (this.#waiting.at(-1)?.url === url) return;
    const choice = this.#wait(nameOf({ url }), url);
    this.#finish(choice, [(await problemWith({ url })) ?? { url }]);
  }

  /** Gives the source, or why there is none. */
  async #open(file: File): Promise<SceneSource | string> {
    const source = await this.#shelf.sourceFor(file).catch(() => undefined);
    if (!source) return `"${file.name}" can't be read. If it is a folder, drop the files that are in it.`;
    const problem = await problemWith(source);
    if (!problem) await this.#shelf.keep(source);
    return problem ?? source;
  }

  #wait(names: string, url?: string): Choice {
    const choice = { names, url, isAdding: this.isAdding };
    this.#setWaiting([...this.#waiting, choice]);
    return choice;
  }

  #setWaiting(choices: Choice[]): void {
    if (!choices.length && !this.#waiting.length) return;
    this.#waiting = choices;
    sayMeanwhile(choices.length ? `Opening ${choices.map(({ names }) => names).join(', ')}…` : '');
  }

  #finish(choice: Choice, results: (SceneSource | string)[]): void {
    const place = this.#waiting.indexOf(choice);
    if (place < 0) return;
    const sources = results.filter((result) => typeof result !== 'string');
    const problems = results.filter((result) => typeof result === 'string');
    const replaces = sources.length > 0 && !choice.isAdding;
    this.#setWaiting(replaces ? this.#waiting.slice(place + 1) : this.#waiting.toSpliced(place, 1));
    this.#show(sources, problems, choice.isAdding);
  }

  /** `problems` are those of other sources that came with these. */
  #show(sources: SceneSource[], problems: string[], isAdding: boolean): void {
    const { scene } = this.#store;
    const { filled, others } = fillMissing(slidesOf(scene), sources);
    const staying =
      isAdding || others.length < sources.length
        ? filled.filter(({ url, missing }) => missing || !others.some((source) => source.url === url))
        : [];
    say('source', problems.join(' '));
    if (!sources.length) return;
    const kept = [...staying, ...others];
    say('link', askForMissing(kept));
    const result = withLookOf(scene, withSources(scene, kept));
    if (!isSameScene(result, scene)) this.#seen = result;
    this.#store.edit(result);
  }
}
