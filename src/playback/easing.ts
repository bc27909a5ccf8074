/** The control points of CSS's easing keywords. */
export const EASINGS = {
  linear: [0, 0, 1, 1],
  ease: [0.25, 0.1, 0.25, 1],
  'ease-in': [0.42, 0, 1, 1],
  'ease-out': [0, 0, 0.58, 1],
  'ease-in-out': [0.42, 0, 0.58, 1],
};

/** `auto` leaves easing to the effect, which eases each block by itself. */
export type Easing = keyof typeof EASINGS | 'auto';
