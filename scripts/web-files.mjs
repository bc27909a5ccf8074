import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildWeb } from './build.mjs';

/**
 * Builds the folder that a page loads the element from, as the site and the WordPress plugin hand it out: without
 * source maps, and without the comments that point to them.
 *
 * @returns {Promise<Record<string, Buffer>>} The files, by name.
 */
export async function webFiles() {
  const outDir = mkdtempSync(join(tmpdir(), 'pixel-blocks-web-'));
  try {
    await buildWeb({ outDir });
    const names = readdirSync(outDir).filter((name) => !name.endsWith('.map'));
    const read = (name) =>
      readFileSync(join(outDir, name), 'utf8').replace(/\/\/# sourceMappingURL=\S+\s*$/, '');
    return Object.fromEntries(names.map((name) => [name, Buffer.from(read(name))]));
  } finally {
    rmSync(outDir, { recursive: true });
  }
}
