// Adds to dist/ what is not code: typings, editor data and licence notices.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readManifest } from '../manifest/manifest.mjs';
import { editorData } from './editor-data.mjs';
import { notices } from './notices.mjs';
import { typings } from './types.mjs';
import { ROOT } from '../root.mjs';

const [element] = (await readManifest()).modules[0].declarations;
const files = {
  ...typings(element),
  ...editorData(element, JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))),
  'THIRD-PARTY-NOTICES.txt': notices(),
};
for (const [name, text] of Object.entries(files)) {
  const path = join(ROOT, 'dist', name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
