// How sources come into the scene: picked, dropped, pasted or named by their address.
import { guessKind, nameOf, type SceneSource } from '../../scene/scene.js';
import { say, sayMeanwhile } from '../notice.js';
import { problemWith } from './check.js';
import { withSources } from './edits.js';
import type { Shelf } from './shelf.js';
import type { Store } from './store.js';

const isModel = (source: SceneSource): boolean => guessKind(source) === 'model';

export class Intake {
  /** New sources join the list, and don't replace it. */
  isAdding = false;
  readonly #store: Store;
  readonly #shelf: Shelf;
  /** Arrivals keep their order, however long each takes to check. */
  #queue = Promise.resolve();

  constructor(store: Store, shelf: Shelf) {
    this.#store = store;
    this.#shelf = shelf;
  }

  /** For sources that are known to be good. `problems` are those of others that came with them. */
  use(sources: SceneSource[], problems: string[] = []): void {
    const { scene } = this.#store;
    const staying = this.isAdding
      ? scene.sources.filter(({ url }) => !sources.some((source) => source.url === url))
      : [];
    const all = [...staying, ...sources];
    const refused =
      all.length > 1 && !all.every(isModel) ? all.filter(isModel) : all.slice(1).filter(isModel);
    const remarks = refused.map(
      (model) => `A slideshow takes only pictures and videos, so "${nameOf(model)}" is left out.`,
    );
    say('source', [...problems, ...remarks].join(' '));
    if (!sources.length) return;
    say('link', '');
    this.#store.edit(
      withSources(
        scene,
        all.filter((source) => !refused.includes(source)),
      ),
    );
  }

  useFiles(files: File[]): void {
    this.#check(files.map((file) => this.#shelf.sourceFor(file)));
  }

  useAddress(url: string): void {
    this.#check([{ url }]);
  }

  #check(sources: SceneSource[]): void {
    // A server that never answers must not hold up the files that come after it.
    const isQueued = sources.every(({ file }) => file);
    const admit = async (): Promise<void> => {
      sayMeanwhile(`Opening ${sources.map(nameOf).join(', ')}…`);
      const good: SceneSource[] = [];
      const problems: string[] = [];
      for (const source of sources) {
        const problem = await problemWith(source);
        if (problem) problems.push(problem);
        else good.push(source);
        if (!problem && source.file) await this.#shelf.keep(source);
      }
      sayMeanwhile('');
      this.use(good, problems);
    };
    if (isQueued) this.#queue = this.#queue.then(admit);
    else admit();
  }
}

/** Anywhere on the page, as a near miss would otherwise open the file in place of it. */
export function acceptDrops(intake: Intake): void {
  const highlight = (isOn: boolean): boolean => document.body.classList.toggle('is-dragging', isOn);
  const take = (event: Event, transfer: DataTransfer | null): void => {
    if (!transfer?.files.length) return;
    event.preventDefault();
    intake.useFiles([...transfer.files]);
  };
  addEventListener('dragover', (event) => {
    if (highlight(!!event.dataTransfer?.types.includes('Files'))) event.preventDefault();
  });
  addEventListener('dragleave', () => highlight(false));
  addEventListener('drop', (event) => {
    highlight(false);
    take(event, event.dataTransfer);
  });
  document.addEventListener('paste', (event) => take(event, event.clipboardData));
}
