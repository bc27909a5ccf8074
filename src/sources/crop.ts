// Which part of a picture shows in its box, and where.
import type { Rect, Size } from '../util/geometry.js';
import { CENTRED, type Fitting, resolvePair } from './fitting.js';

/** The blocks then cover just the picture. Otherwise they cover the box. */
export function keepsShape({ fit, position }: Fitting): boolean {
  return fit === 'contain' && position === CENTRED;
}

/** A larger box then shows more of the picture, or another part. */
export function cropsByPixels({ fit, position }: Fitting): boolean {
  return fit === 'none' || fit === 'scale-down' || /[1-9][\d.]*px/.test(position);
}

export function pictureIn(box: Size, natural: Size, { fit, position }: Fitting): Rect {
  const [wider, taller] = [box.width / natural.width, box.height / natural.height];
  const scale = {
    contain: Math.min(wider, taller),
    cover: Math.max(wider, taller),
    none: 1,
    'scale-down': Math.min(wider, taller, 1),
  }[fit];
  const [width, height] = [natural.width * (scale ?? wider), natural.height * (scale ?? taller)];
  return {
    ...resolvePair(position, { width: box.width - width, height: box.height - height }),
    width,
    height,
  };
}
