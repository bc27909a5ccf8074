// Minifiers leave template literals alone, so this squeezes our own `css` and `html` ones.

/** @param {string} css */
function squeezeCss(css) {
  return css
    .replace(/\/\*.*?\*\//gs, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?([{};,]) ?|(:) /g, '$1$2')
    .replaceAll(';}', '}');
}

/** @returns {import('vite').Plugin} */
export function minifyTemplates() {
  return {
    name: 'minify-templates',
    transform(code, id) {
      if (id.endsWith('element/styles.ts')) return code.replace(/(?<=css`)[^`]*/, squeezeCss);
      if (id.endsWith('element/view.ts'))
        return code.replace(/(?<=>)\n\s+|\n\s+(?=[<>])/g, '').replace(/\n {4,}(?=[\w-]+=)/g, ' ');
    },
  };
}
