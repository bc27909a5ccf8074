// Minifiers leave template literals alone, so this squeezes the element's CSS.

/** @param {string} css */
function squeezeCss(css) {
  return css
    .replace(/\/\*.*?\*\//gs, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?([{};,]) ?|(:) /g, '$1$2')
    .replaceAll(';}', '}');
}

/** @returns {import('vite').Plugin} */
export function minifyStyles() {
  return {
    name: 'minify-styles',
    transform: (code, id) =>
      id.includes('/src/element/') && code.includes('css`')
        ? code.replace(/(?<=css`)[^`]*/, squeezeCss)
        : undefined,
  };
}
