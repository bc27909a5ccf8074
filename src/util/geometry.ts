export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export type Rect = Point & Size;

/** The box that the picture lies in, in CSS pixels. */
export interface Box {
  size: Size;
  /** The size that the browser paints it at, with its edges on whole pixels of the display. */
  snapped: Size;
  /** From the corner that it is painted at to the corner that it has in the layout. */
  offset: Point;
  /** The display's pixels to one CSS pixel, with any `zoom`. */
  pixelRatio: number;
  isPixelated: boolean;
}

/**
 * Returns the largest size of this aspect ratio that fits in a box. For a ratio of 0, it returns the size of the box.
 */
export function contained({ width, height }: Size, aspect: number): Size {
  return aspect
    ? { width: Math.min(width, height * aspect), height: Math.min(height, width / aspect) }
    : { width, height };
}
