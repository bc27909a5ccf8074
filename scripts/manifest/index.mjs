// Writes custom-elements.json and docs/reference.md from the source. With --check, fails if either is stale.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import Ajv from 'ajv';
import { format, resolveConfig } from 'prettier';
import { readManifest } from './manifest.mjs';
import { writeReference } from './reference.mjs';
import { ROOT } from '../root.mjs';

const manifest = await readManifest();
const json = JSON.stringify(manifest);
const validator = new Ajv();
const schema = createRequire(import.meta.url)('custom-elements-manifest/schema.json');
if (!validator.validate(schema, JSON.parse(json))) {
  throw new Error(`The manifest breaks its schema: ${validator.errorsText()}`);
}

const files = {
  'custom-elements.json': json,
  'docs/reference.md': await writeReference(manifest.modules[0].declarations[0]),
};
for (const [name, text] of Object.entries(files)) {
  const filepath = join(ROOT, name);
  const formatted = await format(text, { ...(await resolveConfig(filepath)), filepath });
  if (!process.argv.includes('--check')) writeFileSync(filepath, formatted);
  else if (!existsSync(filepath) || readFileSync(filepath, 'utf8') !== formatted) {
    console.error(`${name} is out of date. Run \`npm run manifest\`.`);
    process.exitCode = 1;
  }
}
