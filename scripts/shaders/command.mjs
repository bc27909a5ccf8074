#!/usr/bin/env node
// The command `pixel-blocks`, which translates an effect's shader for a page that has no bundler.
import { readFileSync, writeFileSync } from 'node:fs';
import { translateEffect } from './effect.mjs';

const USAGE = `Usage: pixel-blocks SHADER.wgsl [OUTPUT.js]

Writes a module whose default export is the \`shader\` for PixelBlocks.defineEffect.
OUTPUT is SHADER.wgsl.js unless you name it.`;

const [input, output = `${input}.js`] = process.argv.slice(2);
if (!input || input.startsWith('-')) {
  console.log(USAGE);
  process.exit(input ? 0 : 1);
}
try {
  const shader = translateEffect(readFileSync(input, 'utf8'), input);
  writeFileSync(output, `export default ${JSON.stringify(shader, null, 2)};\n`);
  console.log(`Wrote ${output}`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
