// The pointer of the page cases, which every contender follows.

/** Timing starts with the pointer's trail at its full length. */
export const PAGE_LEAD_IN_SECONDS = 1.5;
const LAP_SECONDS = 4;

/** From 0 to 1 across and down the box. It stays far enough from the edges to push no block into the bleed. */
export function pagePointerAt(seconds: number): { x: number; y: number } {
  const angle = (2 * Math.PI * seconds) / LAP_SECONDS;
  return { x: 0.5 + 0.2 * Math.cos(angle), y: 0.5 + 0.12 * Math.sin(angle) };
}
