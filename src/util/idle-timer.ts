/**
 * Calls back when `restart` has not been called for a while. Restarting is cheap enough for every frame, as it sets no
 * new timer.
 */
export class IdleTimer {
  readonly #delayMs: number;
  readonly #onIdle: () => void;
  #dueMs = 0;
  #timer = 0;

  constructor(delayMs: number, onIdle: () => void) {
    this.#delayMs = delayMs;
    this.#onIdle = onIdle;
  }

  restart(): void {
    this.#dueMs = performance.now() + this.#delayMs;
    this.#timer ||= window.setTimeout(this.#check, this.#delayMs);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  readonly #check = (): void => {
    const leftMs = this.#dueMs - performance.now();
    this.#timer = leftMs > 0 ? window.setTimeout(this.#check, leftMs) : 0;
    if (!this.#timer) this.#onIdle();
  };
}
