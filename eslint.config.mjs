import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import compat from 'eslint-plugin-compat';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import imports from 'eslint-plugin-import-x';
import lit from 'eslint-plugin-lit';
import wc from 'eslint-plugin-wc';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** What each folder of src/ may import besides `util`: all of some folders, and only the types of others. */
const LAYERS = {
  util: {},
  core: {},
  effects: { types: ['core'] },
  settings: { all: ['core', 'effects', 'playback', 'sources'] },
  playback: { all: ['effects'], types: ['core', 'settings'] },
  sources: { all: ['models'], types: ['core'] },
  models: { types: ['core'] },
  page: { all: ['settings', 'sources'], types: ['playback'] },
  runtime: { all: ['core', 'effects', 'playback', 'sources'], types: ['settings'] },
  element: { all: ['effects', 'settings', 'page', 'playback', 'sources', 'lit'], types: ['core', 'runtime'] },
  'element/blocks': {
    all: ['effects', 'settings', 'page', 'playback', 'runtime', 'sources', 'lit'],
    types: ['core', 'erase'],
  },
  topple: { all: ['core', 'effects', 'page', 'sources'], types: ['settings'] },
  erase: { all: ['effects'], types: ['core', 'element'] },
  workers: { types: ['element'] },
  dom: { all: ['core', 'effects', 'page', 'playback', 'runtime', 'sources'], types: ['element', 'settings'] },
};

const layerRules = Object.entries(LAYERS).map(([folder, { all = [], types = [] }]) => {
  const others = [...Object.keys(LAYERS), 'lit'].filter((other) => ![folder, 'util', ...all].includes(other));
  // The entry points at the top of src/ bring the element with them. Only `dom` may use it, as a page would.
  const entries = folder === 'dom' ? '' : '|script\\.js|index\\.js';
  const patterns = others.map((other) => ({
    // A folder's chunks.ts only names code that loads late, so any folder may start those downloads.
    regex:
      other === 'lit' ? '^@?lit' : `^(\\.\\./)+(${other}/(?!chunks)${other === 'element' ? entries : ''})`,
    allowTypeImports: types.includes(other),
    message: `src/${folder} may not use ${other}: see docs/architecture.md.`,
  }));
  return {
    files: [`src/${folder}/**/*.ts`],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  };
});

export default defineConfig(
  { ignores: ['**/dist/', 'site/', '.*/'] },
  js.configs.recommended,
  typescript.configs.recommended,
  lit.configs['flat/recommended'],
  wc.configs['flat/recommended'],
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['src/**/*.ts', 'demo/**/*.ts', 'bench/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  layerRules,
  {
    // Against .browserslistrc.
    ...compat.configs['flat/recommended'],
    files: ['src/**/*.ts'],
    settings: { lintAllEsApis: true },
  },
  {
    files: ['src/**/*.ts', 'demo/**/*.ts', 'bench/**/*.ts', 'scripts/**/*.mjs'],
    plugins: { imports },
    settings: {
      'import-x/extensions': ['.ts', '.mjs'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts'] },
      'import-x/resolver-next': [createTypeScriptImportResolver()],
    },
    rules: {
      'imports/no-cycle': [
        'error',
        { includeTypes: true, ignoreExternal: true, allowUnsafeDynamicCyclicDependency: true },
      ],
    },
  },
  {
    files: ['test/**'],
    languageOptions: { globals: globals.mocha },
    // Chai asserts through getters, as in `expect(x).to.be.true`.
    rules: { '@typescript-eslint/no-unused-expressions': 'off' },
  },
);
