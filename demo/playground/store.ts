import type { Scene } from '../scene/scene.js';

/** The scene that is being edited. */
export class Store {
  scene: Scene = { sources: [], settings: {} };
  readonly #listeners: (() => void)[] = [];

  subscribe(listener: () => void): void {
    this.#listeners.push(listener);
  }

  replace(scene: Scene): void {
    for (const source of this.scene.sources)
      if (source.file && !scene.sources.includes(source)) URL.revokeObjectURL(source.url);
    this.scene = scene;
    for (const listener of this.#listeners) listener();
  }

  /** `undefined` puts a setting back to its default. */
  change(settings: Record<string, string | undefined>, sources = this.scene.sources): void {
    const entries = Object.entries({ ...this.scene.settings, ...settings });
    const kept = entries.filter((entry): entry is [string, string] => entry[1] !== undefined);
    this.replace({ sources, settings: Object.fromEntries(kept) });
  }
}
