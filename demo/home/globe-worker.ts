// Wraps the picture round a turning globe, and lays it flat again.
import { serveOffsets } from 'pixel-blocks/workers';

/** The picture's width just goes round it, so that no gaps open; and it comes forward to look larger. */
const [RADIUS, FORWARD] = [0.16, 0.85];
const CYCLE_SECONDS = 12;
const TURNS_A_SECOND = 0.06;
const LEAN_RADIANS = 0.35;

serveOffsets((offsets, { columns, rows, firstRow, endRow, seconds }) => {
  // Overshooting both ends makes the picture stay flat for a while, and round for longer.
  const swing = Math.min(Math.max(0.9 - 1.1 * Math.cos((2 * Math.PI * seconds) / CYCLE_SECONDS), 0), 1);
  const roundness = swing * swing * (3 - 2 * swing);
  // Counted from the middle of the cycle, so that the globe faces about the same way each time.
  const turn = 2 * Math.PI * TURNS_A_SECOND * ((seconds % CYCLE_SECONDS) - CYCLE_SECONDS / 2);
  const [leanCos, leanSin] = [Math.cos(LEAN_RADIANS), Math.sin(LEAN_RADIANS)];
  let at = 0;
  for (let row = firstRow; row < endRow; row++) {
    const up = 0.5 - (row + 0.5) / rows;
    const [ring, height] = [RADIUS * Math.cos(up * Math.PI), RADIUS * Math.sin(up * Math.PI)];
    for (let column = 0; column < columns; column++) {
      const across = (column + 0.5) / columns - 0.5;
      const longitude = 2 * Math.PI * across + turn;
      const [x, z] = [ring * Math.sin(longitude), ring * Math.cos(longitude)];
      offsets[at++] = roundness * (x * leanCos + height * leanSin - across);
      offsets[at++] = roundness * (height * leanCos - x * leanSin - (up * rows) / columns);
      offsets[at++] = roundness * (z + FORWARD);
    }
  }
});
