import { type Easing, EASINGS } from './easing.js';

export function ease(easing: Easing, progress: number): number {
  if (easing === 'auto' || progress <= 0 || progress >= 1) return progress;
  const [x1, y1, x2, y2] = EASINGS[easing];
  const curve = (a: number, b: number, t: number): number => 3 * (1 - t) * t * ((1 - t) * a + t * b) + t ** 3;
  let t = 0.5;
  for (let stride = 0.25; stride > 1e-8; stride /= 2) t += curve(x1, x2, t) < progress ? stride : -stride;
  return curve(y1, y2, t);
}
