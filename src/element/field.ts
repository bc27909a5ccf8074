import type { Field } from '../core/shot.js';
import { warn } from '../util/failure.js';
import { clamp } from '../util/math.js';

const MAX_FIELD_SIZE = 64;

/** Gives a copy of the page's field that is safe to upload. For a bad field it warns, and gives nothing. */
export function checkedField({ size = 0, data }: Field): Field | undefined {
  if (Number.isInteger(size) && size > 0 && size <= MAX_FIELD_SIZE && data?.length === size ** 3 * 4)
    return { size, data: new Float32Array(data).map((value) => clamp(value, -1e3, 1e3) || 0) };
  warn(
    `field is ignored. It takes { size, data }: a size from 1 to ${MAX_FIELD_SIZE}, and four numbers for each of size³ voxels.`,
  );
}
