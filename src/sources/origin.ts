// What a source can be opened from.

/** What the `source` property takes. */
export type SourceObject = HTMLImageElement | HTMLVideoElement | HTMLCanvasElement | ImageBitmap | Blob;

export interface StyledText {
  text: string;
  style: CSSStyleDeclaration;
  onFontLoad(): void;
}

/** A string is a URL. */
export type Origin = string | SourceObject | StyledText;

/** By tag, not by `instanceof`, which fails for objects from another frame. */
export function kindOf(origin: unknown): string {
  return Object.prototype.toString.call(origin).replace(/\[object (HTML)?|(Element)?\]/g, '');
}
