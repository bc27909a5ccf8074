import { paramsOf } from '../../scene/link.js';
import type { Scene } from '../../scene/scene.js';
import { type Changes, withSettings } from './edits.js';

export function isSameScene(a: Scene, b: Scene): boolean {
  const [first, second] = [a, b].map(paramsOf);
  // The sort is stable, so sources keep their order unless files and addresses are mixed.
  for (const params of [first, second]) params.sort();
  return `${first}` === `${second}` && a.sources.every(({ url }, index) => url === b.sources[index].url);
}

/** The scene that is being edited, with those before and after it. Scenes are replaced and never changed. */
export class Store {
  scene: Scene;
  readonly #past: Scene[] = [];
  readonly #future: Scene[] = [];
  readonly #listeners: (() => void)[] = [];
  #gesture?: string;

  constructor(scene: Scene) {
    this.scene = scene;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Calls the listener now, and after each change. */
  subscribe(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  /** Edits in a row that name one `gesture`, such as the dragging of a slider, are undone together. */
  edit(scene: Scene, gesture?: string): void {
    // An edit that changes nothing takes no step. Listeners still hear of it, so that fields drop refused values.
    if (isSameScene(scene, this.scene)) return this.#show(this.scene, this.#gesture);
    if (!gesture || gesture !== this.#gesture) this.#past.push(this.scene);
    this.#future.length = 0;
    this.#show(scene, gesture);
  }

  change(changes: Changes, gesture?: string): void {
    this.edit(withSettings(this.scene, changes), gesture);
  }

  endGesture(): void {
    this.#gesture = undefined;
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: Scene[], to: Scene[]): void {
    if (!from.length) return;
    to.push(this.scene);
    this.#show(from.pop()!);
  }

  #show(scene: Scene, gesture?: string): void {
    this.scene = scene;
    this.#gesture = gesture;
    for (const listener of this.#listeners) listener();
  }
}
