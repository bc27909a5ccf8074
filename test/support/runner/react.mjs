import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const ENTRY = `
  export { createElement } from 'react';
  export { flushSync } from 'react-dom';
  export { createRoot, hydrateRoot } from 'react-dom/client';
  export { renderToString } from 'react-dom/server.browser';`;

async function bundle() {
  const { outputFiles } = await build({
    stdin: { contents: ENTRY, resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
    define: { 'process.env.NODE_ENV': '"development"' },
    bundle: true,
    format: 'esm',
    write: false,
  });
  return outputFiles[0].text;
}

/** Serves React, which is published only as CommonJS, as the module /react.js. Its development build checks hydration. */
export function reactPlugin() {
  let script;
  return { name: 'react', serve: ({ path }) => (path === '/react.js' ? (script ??= bundle()) : undefined) };
}
