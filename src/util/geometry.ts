export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export type Rect = Point & Size;

/**
 * Returns the largest size of this aspect ratio that fits in a box. For a ratio of 0, it returns the size of the box.
 */
export function contained({ width, height }: Size, aspect: number): Size {
  return aspect
    ? { width: Math.min(width, height * aspect), height: Math.min(height, width / aspect) }
    : { width, height };
}
