import { paramsOf } from '../scene/link.js';
import { markupOf } from '../scene/markup.js';
import type { Scene } from '../scene/scene.js';
import { shortest } from './relevance.js';

/** `>` too, as some editors end a tag at the first one that they meet. */
const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '"': '&quot;',
  '<': '&lt;',
  '>': '&gt;',
  '\n': '&#10;',
};

function openingTag(tag: string, attributes: Record<string, string>): string {
  const written = Object.entries(attributes).map(([name, value]) =>
    value || name === 'alt'
      ? `${name}="${value.replace(/[&"<>\n]/g, (character) => ESCAPES[character])}"`
      : name,
  );
  return `<${[tag, ...written].join(' ')}>`;
}

/** A dropped file goes by its name, as it will once it lies beside the page. */
export function snippetOf(scene: Scene): string {
  const { attributes, style, children } = markupOf(shortest(scene), ({ url, file }) =>
    file ? encodeURIComponent(file.name) : url,
  );
  const inside = children.map(
    ({ tag, attributes }) => `\n  ${openingTag(tag, attributes)}${tag === 'img' ? '' : `</${tag}>`}`,
  );
  return [
    '<script src="pixel-blocks.js"></script>\n',
    openingTag('pixel-blocks', { ...attributes, ...(style && { style }) }),
    ...inside,
    inside.length ? '\n' : '',
    '</pixel-blocks>',
  ].join('');
}

export function iframeOf(scene: Scene, width: number, height: number): string {
  const params = paramsOf(shortest(scene));
  for (const name of ['width', 'height']) params.delete(name);
  return `${openingTag('iframe', {
    src: new URL(`embed.html?${params}`, location.href).href,
    title: scene.settings.alt || scene.settings.text || 'Picture',
    width: `${width}`,
    height: `${height}`,
    style: 'border:0;max-width:100%;color-scheme:light',
  })}</iframe>`;
}
