import type { Size } from '../../../src/util/geometry.js';
import { paramsOf } from '../../scene/link.js';
import { markupOf } from '../../scene/markup.js';
import { SAMPLES } from '../../scene/samples.js';
import { isText, nameOf, type Scene, type SceneSource } from '../../scene/scene.js';
import { valueOf } from '../state/manifest.js';
import { shortest } from '../state/relevance.js';
import { hasStandIn, STAND_IN } from '../state/stand-in.js';
import { marginOf } from './capture.js';
import { forPage } from './page-markup.js';

const MODULE = 'pixel-blocks/pixel-blocks.js';

/** `>` too, as some editors end a tag at the first one that they meet. */
const ESCAPES: Record<string, string> = { '&': '&amp;', '"': '&quot;', '<': '&lt;', '>': '&gt;' };

/** Gives plain ASCII, which reads the same whatever encoding a page is saved or served in. */
export function escapeHtml(text: string): string {
  return text.replace(
    /[&"<>]|[^ -~]/gu,
    (character) => ESCAPES[character] ?? `&#${character.codePointAt(0)};`,
  );
}

function openingTag(tag: string, attributes: Record<string, string>): string {
  const written = Object.entries(attributes).map(([name, value]) =>
    value || name === 'alt' ? `${name}="${escapeHtml(value)}"` : name,
  );
  return `<${[tag, ...written].join(' ')}>`;
}

/**
 * The names, by URL, that the visitor's files and our samples have beside a page. Pasted pictures all have one
 * name, so later ones get a number.
 */
export function namesBeside({ sources, settings }: Scene): Map<string, string> {
  const extras = [settings.shape, settings['depth-map']].filter((url) => url?.includes('.'));
  const posters = sources.length > 1 ? sources.flatMap(({ url }) => SAMPLES[url]?.poster ?? []) : [];
  const names = new Map<string, string>();
  const isTaken = (name: string): boolean =>
    [...names.values()].some((taken) => taken.toLowerCase() === name.toLowerCase());
  for (const source of [...[...extras, ...posters].map((url): SceneSource => ({ url })), ...sources]) {
    if (isText(source) || names.has(source.url) || (!source.file && /[/:?#%]/.test(source.url))) continue;
    let name = nameOf(source);
    for (let number = 2; isTaken(name); number++) name = nameOf(source).replace(/(\.\w+)?$/, `-${number}$1`);
    names.set(source.url, name);
  }
  return names;
}

function tagOf(scene: Scene): string {
  const names = namesBeside(scene);
  const markup = markupOf(shortest(scene), ({ url }) =>
    names.has(url) ? encodeURIComponent(names.get(url)!) : url,
  );
  const { attributes, style, children } = forPage(markup, scene);
  const inside = children.map(
    ({ tag, attributes, style, text = '' }) =>
      `\n  ${openingTag(tag, { ...attributes, ...(style && { style }) })}${tag === 'img' ? '' : `${escapeHtml(text)}</${tag}>`}`,
  );
  return [
    openingTag('pixel-blocks', { ...attributes, ...(style && { style }) }),
    ...inside,
    inside.length ? '\n' : '',
    '</pixel-blocks>',
  ].join('');
}

/** The tag, and under it the stand-in page if the scene has that. */
export function contentOf(scene: Scene): string {
  if (!hasStandIn(scene)) return tagOf(scene);
  const note =
    '<!-- topple-onto names these three by their class. Put that class on parts of your own page in their place. -->';
  const parts = [tagOf(scene), note, STAND_IN].join('\n').replace(/^/gm, '  ');
  return `<div style="display:grid;grid-template-columns:minmax(0,1fr);justify-items:center;width:100%">\n${parts}\n</div>`;
}

export function snippetOf(scene: Scene): string {
  return `<script type="module" fetchpriority="low" src="${MODULE}"></script>\n${contentOf(scene)}`;
}

/** The frame holds the picture's box and its bleed. It shrinks with a narrow page, and keeps its shape. */
export function iframeOf(scene: Scene, box: Size): string {
  const margin = Math.round(marginOf(valueOf(scene, 'bleed'), box));
  const [width, height] = [box.width + 2 * margin, box.height + 2 * margin];
  const params = paramsOf(shortest(scene));
  for (const name of ['width', 'height', 'topple-onto']) params.delete(name);
  // Browsers round a length down, so the share is rounded up to keep the margin at whole pixels.
  if (margin) params.set('margin', `${Math.ceil((1e5 * margin) / Math.max(width, height)) / 1e5}`);
  return `${openingTag('iframe', {
    src: new URL(`embed.html?${params}`, location.href).href,
    title: params.get('alt') || params.get('text') || 'Picture',
    width: `${width}`,
    height: `${height}`,
    style: `border:0;max-width:100%;height:auto;aspect-ratio:${width}/${height};color-scheme:light`,
  })}</iframe>`;
}
