/** How many pixels the element's ancestors clip from each side of its box. A side that isn't clipped is left out. */
export type Clip = Partial<Record<'left' | 'top' | 'right' | 'bottom', number>>;

/** A picture of an element. Its size and position are in CSS pixels, from the top left corner of the element's box. */
export interface Picture {
  bitmap: ImageBitmap;
  left: number;
  top: number;
  width: number;
  height: number;
}
