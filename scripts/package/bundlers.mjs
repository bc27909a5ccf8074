// Builds the project in fixtures/bundlers with each bundler. None has a configuration file.
import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execute } from './install.mjs';

/** Each writes an index.html and its scripts to a folder. */
export const BUNDLERS = {
  Vite: (project, folder) => execute(project, 'npx', 'vite', 'build', '--outDir', folder),
  webpack(project, folder) {
    execute(project, 'npx', 'webpack', '--output-path', folder);
    // By itself, webpack makes no page.
    writeFileSync(join(folder, 'index.html'), pageWith(project, '<script defer src="main.js"></script>'));
  },
  Parcel: (project, folder) => execute(project, 'npx', 'parcel', 'build', 'index.html', '--dist-dir', folder),
};

/** The project's page, with another tag in place of its script. */
export function pageWith(project, tag) {
  return readFileSync(join(project, 'index.html'), 'utf8').replace(/<script.*<\/script>/, tag);
}

/** @returns {string} the folder of the built site, which also has the pictures and the models */
export function buildWith(bundler, project) {
  const folder = join(project, `built-by-${bundler}`);
  // Vite's servers set this in our own process, and a bundler that inherits it would make a development build.
  delete process.env.NODE_ENV;
  const readManifest = () => readFileSync(join(project, 'package.json'), 'utf8');
  const manifest = readManifest();
  BUNDLERS[bundler](project, folder);
  // Parcel installs a polyfill for each of Node's globals that a module names, unless our `alias` turns that off.
  assert.equal(readManifest(), manifest, `${bundler} has added a dependency to the project.`);
  cpSync(join(project, 'public'), folder, { recursive: true });
  return folder;
}
