import type { Formation } from '../core/formation.js';
import type { LookName, Source } from '../sources/source.js';
import type { Size } from '../util/geometry.js';
import type { OpenSlide, Request } from './types.js';

/** What `look` comes to for each kind of source. */
export interface Looks {
  picture: LookName;
  model: LookName;
}

/** What the builder has made for the renderer to draw. It is replaced and never changed. */
export interface Blocks {
  /** The slides that have blocks, and those blocks in the same order. */
  slides: OpenSlide[];
  formations: Formation[];
  /** The slide that they were built to show. */
  target: OpenSlide;
  looks: Looks;
  /** The triangles of a block that isn't a box. */
  shape?: Float32Array;
  /** The source whose shape the picture keeps in its box. */
  sizedBy?: Source;
}

/** The slide that a formation belongs to. In a transition to a single slide, that slide counts from the start. */
export function slideOf({ slides, formations, target }: Blocks, formation?: Formation): OpenSlide {
  return slides[formations.indexOf(formation!)] ?? target;
}

/** The size of the box. An element that is hidden has none, so its blocks are made for the size of its source. */
export function sizeToDraw({ box: { size } }: Request, source?: Source): Size {
  return size.width * size.height ? size : { width: source?.width || 400, height: source?.height || 300 };
}
