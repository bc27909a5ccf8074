/** The fractional parts of this number's multiples spread evenly from 0 to 1, however many are taken. */
export const GOLDEN_FRACTION = (Math.sqrt(5) - 1) / 2;

export function clamp(value: number, low = 0, high = 1): number {
  return Math.min(Math.max(value, low), high);
}

/** Rises smoothly from 0 at `low` to 1 at `high`, like the WGSL function of the same name. */
export function smoothstep(low: number, high: number, value: number): number {
  const share = clamp((value - low) / (high - low));
  return share * share * (3 - 2 * share);
}

/** Like `%`, but never negative. */
export function wrap(value: number, period: number): number {
  return value - Math.floor(value / period) * period;
}

export function isSameList(a: readonly unknown[], b: readonly unknown[]): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

export function radians(degrees: number): number {
  return (degrees * Math.PI) / 180;
}

export function mix(a: number, b: number, share: number): number {
  return a + (b - a) * share;
}
