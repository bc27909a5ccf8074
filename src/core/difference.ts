// Compares two pictures cell by cell, so that a change of source can leave alone what is the same in both.
import type { Formation } from './formation.js';

export interface Difference {
  /** The cells that have the same block in both pictures. */
  same: number[];
  /** The left, bottom, width and height of the cells that differ, as shares of the picture. */
  changed: number[];
}

/** Gives nothing unless both are still pictures with the same grid. */
export async function differenceOf(
  [first, second]: Formation[],
  yieldIfDue: () => Promise<void>,
): Promise<Difference | undefined> {
  const { columns, rows } = first;
  const [a, b] = [first, second].map(
    ({ colors, samples, live }) =>
      colors && !samples && !live && new Uint32Array(colors.buffer, colors.byteOffset, colors.length / 4),
  );
  if (!a || !b || columns !== second.columns || rows !== second.rows || first.aspect !== second.aspect)
    return;
  const same = [];
  let [left, right, top, bottom] = [columns, 0, rows, 0];
  for (let y = 0; y < rows; y++) {
    for (let x = 0, cell = y * columns; x < columns; x++, cell++) {
      if (a[cell] !== b[cell]) {
        left = Math.min(left, x);
        right = Math.max(right, x + 1);
        top = Math.min(top, y);
        bottom = y + 1;
      } else if (first.colors![cell * 4 + 3]) same.push(cell);
    }
    await yieldIfDue();
  }
  const changed = [left / columns, 1 - bottom / rows, (right - left) / columns, (bottom - top) / rows];
  return { same, changed: right ? changed : [0, 0, 1, 1] };
}
