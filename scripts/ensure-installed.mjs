// Lets an npm script run on a fresh clone.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

const ROOT = new URL('..', import.meta.url);

// npm writes this file last, so an install that was cut short is done again.
if (!existsSync(new URL('node_modules/.package-lock.json', ROOT))) {
  console.log('Installing dependencies…');
  execSync('npm ci --include=dev', { cwd: ROOT, stdio: 'inherit' });
}
