// Takes out of the built files the text that no page reads. A minifier leaves strings alone, and so can't do this.
import MagicString from 'magic-string';
import { Visitor } from 'vite';

/** The first choice in each pattern is a string, which stays as it is. */
const CSS_COMMENT = /('[^']*'|"[^"]*")|\/\*[^]*?\*\//g;
const CSS_SPACE = /('[^']*'|"[^"]*")|\s*([{};,>])\s*|(:)\s+|\s+/g;

/** What to do with the text of each kind of Lit template. */
const TRIMMERS = {
  css: (text) =>
    text
      .replace(CSS_COMMENT, '$1')
      .replace(CSS_SPACE, (_, string, mark, colon) => string ?? mark ?? colon ?? ' '),
  // White space between inline nodes shows on the page, so one space stays.
  html: (text) => text.replace(/\s*\n\s*/g, ' '),
};

/**
 * Drops comments and indentation from Lit's templates, and the `description` of our own effects and their settings.
 * The manifest, the manual and the playground read those from src/.
 *
 * @returns {import('vite').Plugin}
 */
export function trimText() {
  return {
    name: 'trim-text',
    transform(source, id) {
      if (!/\/src\/.*\.ts($|\?)/.test(id)) return;
      const code = new MagicString(source);
      new Visitor({
        TaggedTemplateExpression({ tag, quasi }) {
          const trim = TRIMMERS[tag.name];
          for (const { start, value } of trim ? quasi.quasis : []) {
            if (!value.raw) continue;
            const from = source.indexOf(value.raw, start);
            code.update(from, from + value.raw.length, trim(value.raw));
          }
        },
        ObjectExpression({ properties, end }) {
          const at = properties.findIndex(({ key }) => key?.name === 'description');
          if (at >= 0 && id.includes('/src/effects/'))
            code.remove(properties[at].start, properties[at + 1]?.start ?? end - 1);
        },
      }).visit(this.parse(source));
      if (code.hasChanged()) return { code: code.toString(), map: code.generateMap({ hires: 'boundary' }) };
    },
  };
}
