import type { Rect, Size } from '../util/geometry.js';
import { Failure } from '../util/failure.js';
import type { Formation } from '../core/formation.js';
import type { Sampling } from '../models/types.js';
import type { Fitting } from './fitting.js';

const MAX_CELLS = 16_777_216;
const MAX_SIDE = 8192;
/** Counting the blocks in this many bytes takes under a millisecond. */
const COUNTED_BYTES = 2 ** 20;

export type LookName = 'photo' | 'pixel' | 'voxel' | 'brick';

/** Everything, apart from the source itself, that decides which blocks it becomes. */
export interface FormOptions {
  look: LookName;
  /** For a model on a lattice, the cells along its longest side. */
  columns: number;
  rows: number;
  /** The element's box and the source's own size, in CSS pixels, and how the source is fitted into the box. */
  box: Size;
  natural: Size;
  fitting: Fitting;
  /** The aspect ratio of the part that shows, for choosing a resolution; 0 for all of it. */
  crop: number;
  /** The width over the height of the area that the blocks cover; 0 if they take the shape of the box. */
  aspect: number;
  /** The display's pixels that the picture covers. It is only a hint. */
  shown: Size;
  keyColor: string;
  keyTolerance: number;
  sampling: Sampling;
  seed: number;
  /** CSS colours, or a count of colours to pick. */
  palette: string[] | number;
  dither: boolean;
}

/** Something that can become blocks. Its size is in CSS pixels, and 0 if it has none. */
export interface Source extends Size {
  /**
   * Present if there is a picture to show. It gives an element of ours that shows the plain picture, which is
   * made at the first call and then kept.
   */
  poster?: () => HTMLElement;
  /**
   * Present if the picture changes by itself. The poster of an `animation` plays by itself, that of an
   * `own-video` is the video that we loaded, and that of the `page`'s video or canvas is only a snapshot.
   */
  live?: 'animation' | 'own-video' | 'page';
  /** Present if the source can't become blocks, with the reason. */
  failure?: Failure;
  /** Present if this is the poster of a source that has failed, with the reason. */
  standsInFor?: Failure;
  isModel?: boolean;
  /** Present for a model. It fits the cells that `grid="auto"` suggests to the model's own lattice. */
  autoSide?(suggested: number): number;
  /** For a text, its width in ems, by which `grid="auto"` keeps it legible. */
  ems?: number;
  /** For a text, where its picture lies, from the corner of its first line. */
  ink?: Rect;
  /** For a horizontal text, the CSS pixels from the baseline of its last line to the bottom of its picture. */
  descent?: number;
  /** For a wrapped text, the width that it would take if it could. */
  unwrappedWidth?: number;
  form(options: FormOptions, signal: AbortSignal): Promise<Formation>;
  /** Plays or pauses a video that we loaded. */
  play?(isPlaying: boolean): void;
  /**
   * Calls `onFrame` for each new frame of a live source, until this is called without a listener. Returns true
   * if the source can't tell of its frames, so that the caller must `refresh` it at each frame of its own.
   */
  watch?(onFrame?: () => void): boolean;
  /** Makes the next frame read a live source again. */
  refresh?(): void;
}

/** A source that can't become blocks. With a poster, it can still show as a plain picture. */
export function failedSource(
  failure: Failure,
  poster?: Source['poster'],
  { width, height }: Size = { width: 0, height: 0 },
): Source {
  return { width, height, poster, failure, form: () => Promise.reject(failure) };
}

export function checkGrid(columns: number, rows: number): void {
  if (Math.max(columns, rows) <= MAX_SIDE && columns * rows <= MAX_CELLS) return;
  throw new Failure(
    'limit',
    `A grid of ${columns} × ${rows} is over the limit of 8,192 cells a side and 16,777,216 in all. Lower "grid".`,
  );
}

/** A URL for a message: `data:` URLs can be megabytes long. */
export function quoted(url: string): string {
  return `"${url.length > 200 ? `${url.slice(0, 60)}…` : url}"`;
}

export const FILE_PAGE_HINT =
  "A page that is opened from file: can't read the files beside it. Serve its folder, or use a data: URL.";

export function corsFailure(name: string): Failure {
  if (location.protocol === 'file:' && !/^"https?:/i.test(name))
    return new Failure('cors', `${name} may not be read. ${FILE_PAGE_HINT}`);
  return new Failure(
    'cors',
    `${name} is from another origin and may not be read. Serve it with an Access-Control-Allow-Origin header, ` +
      'or from this origin; a <video> also needs the crossorigin attribute.',
  );
}

/** A function that calls `make` the first time, and gives the same result after that. */
export function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => (made ??= make());
}

/** Resolves with the first of these events to fire. */
export function nextEvent(target: EventTarget, types: string[], signal: AbortSignal): Promise<string> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const done = new AbortController();
    const listen = (on: EventTarget, type: string, settle: () => void): void =>
      on.addEventListener(type, () => (done.abort(), settle()), { signal: done.signal });
    for (const type of types) listen(target, type, () => resolve(type));
    listen(signal, 'abort', () => reject(signal.reason));
  });
}

/** Counts the cells that have a block, or with `leastAlpha`, those that are at least that opaque. */
export async function countBlocks(
  colors: Uint8Array,
  yieldIfDue: () => Promise<void>,
  leastAlpha = 1,
): Promise<number> {
  let blocks = 0;
  for (let start = 0; start < colors.length; start += COUNTED_BYTES) {
    blocks += countAlphas(colors.subarray(start, start + COUNTED_BYTES), leastAlpha);
    await yieldIfDue();
  }
  return blocks;
}

function countAlphas(colors: Uint8Array, least: number): number {
  let count = 0;
  for (let at = 3; at < colors.length; at += 4) if (colors[at] >= least) count++;
  return count;
}
