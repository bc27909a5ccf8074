/** Any other setting of the element may be given too, by its property's name. */
export interface BlockOptions {
  /** A timed effect. It plays backward if need be. By default `dissolve` to leave, and `assemble` to arrive. */
  effect?: string;
  /** In seconds. */
  duration?: number | string;
  /** `always` plays also for a visitor who prefers reduced motion. */
  motion?: 'auto' | 'always' | 'never';
  /** It waits to be played or scrubbed. */
  paused?: boolean;
  [setting: string]: unknown;
}

export interface DisintegrateOptions extends BlockOptions {
  /** `false` leaves the element in its place, with `visibility: hidden`. */
  remove?: boolean;
}

export interface TransferOptions extends BlockOptions {
  /** An effect that `transition` takes. By default blocks fly, or turn over if they have nowhere to go. */
  effect?: string;
  /** `from` stays, and a copy flies. */
  keep?: boolean;
  /** The blocks vanish into `to`, which stays as it is. */
  absorb?: boolean;
  /** How far the path bows upward, as a share of its length. */
  arc?: number;
  /** `true` removes `from`, which is otherwise left with `visibility: hidden`. */
  remove?: boolean;
}

/** Changes the page, perhaps after a wait, and returns the element that the blocks are to become. */
export type PageChange = () => HTMLElement | null | void | PromiseLike<HTMLElement | null | void>;

/** It resolves to `true` at the end, and to `false` if it is cancelled or another call takes over. */
export interface Handle extends Promise<boolean> {
  /** From 0 to 1. */
  progress: number;
  /** Plays on to the end. While it is paused it doesn't end, even at a `progress` of 1. */
  play(): Handle;
  pause(): void;
  /** Stops it, and leaves the elements as they were before the call. */
  cancel(): void;
}
