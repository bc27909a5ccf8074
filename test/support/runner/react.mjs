import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const LIBRARY = `
  export { createElement } from 'react';
  export { flushSync } from 'react-dom';
  export { createRoot, hydrateRoot } from 'react-dom/client';
  export { renderToString } from 'react-dom/server.browser';`;

function recipe() {
  const manual = readFileSync(new URL('../../../docs/transitions.md', import.meta.url), 'utf8');
  return `${/```jsx\n([^]*?)```/.exec(manual)[1].replace('pixel-blocks/dom', '/dist/esm/dom.js')}
    import { createRoot } from 'react-dom/client';
    createRoot(document.getElementById('root')).render(<App />);`;
}

const ENTRIES = { '/react.js': () => LIBRARY, '/react-recipe.js': recipe };

async function bundle(contents) {
  const { outputFiles } = await build({
    stdin: { contents, loader: 'jsx', resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
    define: { 'process.env.NODE_ENV': '"development"' },
    external: ['/dist/esm/dom.js'],
    jsx: 'automatic',
    bundle: true,
    format: 'esm',
    write: false,
  });
  return outputFiles[0].text;
}

/**
 * Serves React, which is published only as CommonJS, as the module /react.js. Its development build checks hydration.
 * /react-recipe.js renders the manual's recipe.
 */
export function reactPlugin() {
  const scripts = {};
  return { name: 'react', serve: ({ path }) => ENTRIES[path] && (scripts[path] ??= bundle(ENTRIES[path]())) };
}
