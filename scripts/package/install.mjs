// Gets the working tree to where a stranger would have it: packed or cloned, outside the checkout.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../root.mjs';

/** A folder that is removed when the process ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'pixel-blocks-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Gives a command's output, or throws it. @param {string} cwd @param {string} command @param {string[]} args */
export function execute(cwd, command, ...args) {
  const { status, error, stdout, stderr } = spawnSync(command, args, { cwd, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed:\n${error ?? stdout + stderr}`);
  return stdout.trim();
}

/** Without what git ignores, so that nothing stale in dist/ can pass a check. */
function copyOfTree() {
  const copy = temporaryFolder();
  const paths = execute(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split(
    '\0',
  );
  for (const path of paths)
    if (path && existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(copy, path));
  return copy;
}

/** @returns {string} the path of the tarball */
export function pack() {
  const copy = copyOfTree();
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');
  return join(copy, execute(copy, 'npm', 'pack').split('\n').at(-1));
}

export function gitUrl() {
  const copy = copyOfTree();
  execute(copy, 'git', 'init');
  execute(copy, 'git', 'add', '.');
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@localhost', '-c', 'commit.gpgsign=false'];
  execute(copy, 'git', ...identity, 'commit', '--message', 'Copy the working tree');
  return `git+${pathToFileURL(copy)}`;
}

/** Copies a fixture out of the checkout, gives it the artwork, and installs the package into it. */
export function installInto(fixture, spec) {
  const project = temporaryFolder();
  cpSync(join(ROOT, 'scripts/package/fixtures', fixture), project, { recursive: true });
  cpSync(join(ROOT, 'demo/public/art'), join(project, 'public'), { recursive: true });
  execute(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', spec);
  return project;
}
