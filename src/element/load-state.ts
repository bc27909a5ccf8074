import { type Failure, warn } from '../util/failure.js';
import type { Emit } from './events.js';

export type Status = 'empty' | 'loading' | 'ready' | 'fallback' | 'error';

/** The element's one state. The template, the custom states, `ready` and the events of loading follow from it. */
export class LoadState {
  status: Status = 'empty';
  ready!: Promise<boolean>;
  readonly #onChange: () => void;
  readonly #emit: Emit;
  #settle?: (isDrawn: boolean) => void;

  constructor(onChange: () => void, emit: Emit) {
    this.#onChange = onChange;
    this.#emit = emit;
    this.begin();
  }

  /** `ready` has yet to resolve. The blocks of the last source may show meanwhile. */
  get isBusy(): boolean {
    return !!this.#settle;
  }

  set(status: Status): void {
    this.status = status;
    this.#onChange();
  }

  /** Those who wait already go on waiting, for this load's result. */
  begin(): void {
    if (!this.#settle) this.ready = new Promise((resolve) => (this.#settle = resolve));
  }

  finish(isDrawn: boolean): void {
    this.begin();
    this.#settle!(isDrawn);
    this.#settle = undefined;
    this.#onChange();
  }

  /** Tells the page and its author of a failure. */
  report(hasPicture: boolean, { code, message }: Failure): void {
    warn(message);
    this.#emit(hasPicture ? 'fallback' : 'error', { code, message });
  }
}
