// Replaces src/core/paths.ts in the build that the tests and the benchmark compare the fast paths with.
import type * as paths from '../../src/core/paths.js';
import { isHome, isFlat } from '../../src/core/shot.js';

export const choosePath: typeof paths.choosePath = ({ look }) => ({
  pass: look.shape ? 'shape' : look.isMatte ? 'matte' : 'glossy',
  features: 0,
});

/** As soon as one block may move, all of them are drawn as triangles. */
export const canDrawSparsely: typeof paths.canDrawSparsely = (shot) => isFlat(shot) && isHome(shot);
