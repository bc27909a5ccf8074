/** The element's `ready` promise. Those who wait while one load gives way to another get the result of the last. */
export class Ready {
  promise!: Promise<boolean>;
  #resolve?: (isDrawn: boolean) => void;
  #result?: boolean;

  constructor() {
    this.begin();
  }

  get isPending(): boolean {
    return !!this.#resolve;
  }

  begin(): void {
    if (!this.#resolve) this.promise = new Promise((resolve) => (this.#resolve = resolve));
  }

  finish(isDrawn: boolean): void {
    if (isDrawn !== this.#result) this.begin();
    this.#result = isDrawn;
    this.#resolve?.(isDrawn);
    this.#resolve = undefined;
  }
}
