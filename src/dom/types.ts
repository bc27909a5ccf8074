/** How far in from each side of its box the ancestors of an element cut it off, where they do. */
export type Clip = Partial<Record<'left' | 'top' | 'right' | 'bottom', number>>;

/** An element as it shows. Lengths are in CSS pixels, and the place is from the corner of its box. */
export interface Picture {
  bitmap: ImageBitmap;
  left: number;
  top: number;
  width: number;
  height: number;
}

/** What the separately loaded capture code offers. */
export interface CaptureSupport {
  /** `opacity` is the element's own, as it may be hidden meanwhile. */
  capture(element: HTMLElement, opacity: string, clip: Clip): Promise<Picture>;
}
