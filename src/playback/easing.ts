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

export function ease(easing: Easing, progress: number): number {
  if (easing === 'auto' || progress <= 0 || progress >= 1) return progress;
  const [x1, y1, x2, y2] = EASINGS[easing];
  const curve = (a: number, b: number, t: number): number => 3 * (1 - t) * t * ((1 - t) * a + t * b) + t ** 3;
  let t = 0.5;
  for (let stride = 0.25; stride > 1e-8; stride /= 2) t += curve(x1, x2, t) < progress ? stride : -stride;
  return curve(y1, y2, t);
}
