import { join } from 'node:path';
import { ROOT } from '../root.mjs';

/**
 * Makes a build draw every block as plain multisampled triangles. No such build is published.
 * @type {import('vite').Plugin}
 */
export const trianglesOnly = {
  name: 'triangles-only',
  enforce: 'pre',
  resolveId: (source, importer) =>
    source === './paths.js' && importer?.includes('/src/core/')
      ? join(ROOT, 'scripts/triangles/paths.ts')
      : null,
};
