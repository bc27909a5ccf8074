export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export type Rect = Point & Size;

/** The largest size of this aspect ratio within a box; the box itself for 0. */
export function contained({ width, height }: Size, aspect: number): Size {
  return aspect
    ? { width: Math.min(width, height * aspect), height: Math.min(height, width / aspect) }
    : { width, height };
}
