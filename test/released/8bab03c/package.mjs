// Frozen: what the package of release 8bab03c added for bundlers and those who copy its files.

const ELEMENT_TYPES = [
  'ChangeDetail',
  'Effect',
  'EffectContext',
  'EffectKind',
  'EffectSetting',
  'EffectShader',
  'EffectValues',
  'Pairing',
  'Press',
];

export const ENTRY_POINTS = {
  'pixel-blocks': { values: [], types: ELEMENT_TYPES },
  'pixel-blocks/element': { values: [], types: ELEMENT_TYPES },
  'pixel-blocks/dom': {
    values: ['disintegrate', 'materialize'],
    types: ['BlockOptions', 'DisintegrateOptions'],
  },
  'pixel-blocks/vite': { values: ['default'], types: [] },
};

/** Files that can be imported as `pixel-blocks/FILE`. */
export const EXPORTED_FILES = ['dist/pixel-blocks-capture.js'];

/** Files that pages and tools name by their path. */
export const OTHER_FILES = ['dist/esm/dom.js', 'dist/tools/command.js', 'dist/tools/wgsl.d.ts'];
