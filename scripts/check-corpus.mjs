// Compares every image in a folder with the browser's own <img> of it, and draws every video and model.
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';

const [, , name] = process.argv;
// npm runs scripts in the project's root, and says where it was called from.
const folder = name && resolve(process.env.INIT_CWD ?? '', name);
if (!folder || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
  console.error(`${folder ? `${folder} is not a folder. ` : ''}Usage: npm run test:corpus -- DIR`);
  process.exit(2);
}
const env = { ...process.env, CORPUS: folder };
const command = 'wtr --config test/support/runner/corpus.config.mjs';
process.exitCode = spawnSync(command, { shell: true, stdio: 'inherit', env }).status ?? 1;
