/** Calls back when it has been left running for a while. */
export class TimeLimit {
  hasExpired = false;
  readonly #delayMs: number;
  readonly #onExpired: () => void;
  #timer = 0;

  constructor(delayMs: number, onExpired: () => void) {
    this.#delayMs = delayMs;
    this.#onExpired = onExpired;
  }

  /** Saying again that it runs doesn't restart it. Stopping it does. */
  setRunning(isRunning: boolean): void {
    const expire = (): void => {
      this.hasExpired = true;
      this.#onExpired();
    };
    if (!isRunning) clearTimeout(this.#timer);
    this.#timer = isRunning ? this.#timer || window.setTimeout(expire, this.#delayMs) : 0;
  }
}
