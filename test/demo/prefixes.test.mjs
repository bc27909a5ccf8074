// No build step adds vendor prefixes to the element's styles, so the source must have those that the oldest browsers need.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import browserslistToEsbuild from 'browserslist-to-esbuild';
import { transformSync } from 'esbuild';
import { ROOT } from '../../scripts/root.mjs';

const TARGET = browserslistToEsbuild(undefined, { path: ROOT });

/** The prefixed properties that esbuild would add to a style sheet for the browsers that we support. */
function missingPrefixes(css) {
  const prefixedFor = (target) =>
    transformSync(css, { loader: 'css', target }).code.match(/-(webkit|moz)-[\w-]+(?=:)/g) ?? [];
  const missing = prefixedFor(TARGET);
  for (const written of prefixedFor('esnext')) missing.splice(missing.indexOf(written), 1);
  return missing;
}

/** Each style sheet under a folder: its CSS files, its `<style>` elements and Lit's `css` templates. */
function styleSheetsIn(folder) {
  return readdirSync(join(ROOT, folder), { recursive: true })
    .filter((path) => /\.(css|html|ts)$/.test(path))
    .flatMap((path) => {
      const text = readFileSync(join(ROOT, folder, path), 'utf8');
      const inline = [...text.matchAll(/\bcss`([^`]*)`|<style>([^<]*)/g)].map(([, template, element]) =>
        (template ?? element).replace(/\$\{[^}]*\}/g, ''),
      );
      return (path.endsWith('.css') ? [text] : inline).map((css) => ({ path, css }));
    });
}

it('notices a missing prefix', () => {
  const css = 'a { -webkit-user-select: none; user-select: none } b { user-select: none }';
  assert.deepEqual(missingPrefixes(css), ['-webkit-user-select']);
});

for (const folder of ['src', 'demo', 'docs/.vitepress/theme']) {
  it(`has every prefix that the styles in ${folder} need`, () => {
    const sheets = styleSheetsIn(folder);
    assert.ok(sheets.length);
    for (const { path, css } of sheets) assert.deepEqual(missingPrefixes(css), [], path);
  });
}
