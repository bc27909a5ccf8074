// The entry `pixel-blocks/vite`.
import { translateEffect } from './effect.mjs';

/**
 * Makes `import shader from './name.wgsl'` give the `shader` of an effect.
 *
 * @param {{ include?: RegExp }} options Which files are effects, where a project has other WGSL too.
 * @returns {import('vite').Plugin}
 */
export default function pixelBlocks({ include = /\.wgsl$/ } = {}) {
  return {
    name: 'pixel-blocks',
    transform(source, id) {
      if (!include.test(id)) return;
      return {
        code: `export default ${JSON.stringify(translateEffect(source, id))};`,
        map: { mappings: '' },
      };
    },
  };
}
