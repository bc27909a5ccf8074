// The entry points and files of every release, in what `npm run build` has made.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { entriesOf, listOf } from './releases.mjs';
import { ROOT } from '../../scripts/root.mjs';

const missingFrom = (found, wanted) => wanted.filter((name) => !found.includes(name));

/** The names that TypeScript finds in an entry point's typings. */
function declaredNames(specifier) {
  const options = { moduleResolution: ts.ModuleResolutionKind.Bundler, noLib: true, types: [] };
  const { resolvedModule } = ts.resolveModuleName(specifier, fileURLToPath(import.meta.url), options, ts.sys);
  assert.match(resolvedModule.resolvedFileName, /\.d\.ts$/);
  const program = ts.createProgram([resolvedModule.resolvedFileName], options);
  const checker = program.getTypeChecker();
  const module = checker.getSymbolAtLocation(program.getSourceFile(resolvedModule.resolvedFileName));
  return checker.getExportsOfModule(module).map(({ name }) => name);
}

for (const [specifier, { values, types }, release] of entriesOf('ENTRY_POINTS')) {
  test(`${specifier} imports in Node, with the names and types of ${release}`, async () => {
    assert.deepEqual(missingFrom(Object.keys(await import(specifier)), values), []);
    assert.deepEqual(missingFrom(declaredNames(specifier), [...values, ...types]), []);
  });
}

test("the exported files resolve by the package's name", () => {
  for (const file of listOf('EXPORTED_FILES'))
    assert.equal(fileURLToPath(import.meta.resolve(`pixel-blocks/${file}`)), join(ROOT, file));
});

test('every file is built under its name', () => {
  for (const file of ['EXPORTED_FILES', 'OTHER_FILES'].flatMap(listOf))
    assert.ok(statSync(join(ROOT, file)).isFile(), file);
});
