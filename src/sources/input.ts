// What a source can be opened from.

/** A URL whose extension names a model or a video, so that it is not worth giving to an `<img>`. */
export const NO_IMAGE = /\.(glb|gltf|mp4|m4v|mov|webm|ogv)($|[?#])/i;

/** What the `source` property takes. */
export type SourceObject = HTMLImageElement | HTMLVideoElement | HTMLCanvasElement | ImageBitmap | Blob;

export interface StyledText {
  text: string;
  /** The element that it is laid out in. */
  root: HTMLElement;
  /** It is a hidden copy in a box of its own, not a part of the page. */
  isFramed: boolean;
  /** It is a slide, whose picture is the root's whole box and not just its letters. */
  fillsRoot?: boolean;
  /** The width that such a copy had before it was wrapped; 0 if it isn't. */
  unwrappedWidth: number;
  onOutdated(): void;
}

/** A string is a URL. */
export type SourceInput = string | SourceObject | StyledText;

/** One slide as the page has it now. A single source counts as one slide. */
export interface SlideInput {
  /** It identifies the slide while others join or leave. */
  id: unknown;
  input: SourceInput;
  /** The image that takes the place of an input that fails. */
  poster?: HTMLImageElement;
  /** The slide is opened again when any item of this changes. */
  key: unknown[];
}

/** By tag, not by `instanceof`, which fails for objects from another frame. */
export function kindOf(input: unknown): string {
  return Object.prototype.toString.call(input).replace(/\[object (HTML)?|(Element)?\]/g, '');
}
