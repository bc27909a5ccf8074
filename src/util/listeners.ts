interface Observer {
  disconnect(): void;
}

/** Listeners and observers that end together. */
export class Listeners {
  #undo: (() => void)[] = [];

  /** By default a listener is passive and capturing, so it never holds up a scroll, and the page can't hide an event from it. */
  on<E extends Event>(
    target: EventTarget,
    types: string,
    listener: (event: E) => void,
    options: AddEventListenerOptions = { capture: true, passive: true },
  ): void {
    for (const type of types.split(' ')) {
      target.addEventListener(type, listener as EventListener, options);
      this.#undo.push(() => target.removeEventListener(type, listener as EventListener, options));
    }
  }

  keep<T extends Observer>(observer: T): T {
    this.#undo.push(() => observer.disconnect());
    return observer;
  }

  clear(): void {
    for (const undo of this.#undo.splice(0)) undo();
  }
}
