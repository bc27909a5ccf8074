import { guessKind, type Scene, type SceneSource, type Settings, TEXT_STYLES } from './scene.js';

/** The one description that both the live element and the snippet are made from, so they can't differ. */
export interface Markup {
  attributes: Record<string, string>;
  style: string;
  children: { tag: 'img' | 'video'; attributes: Record<string, string> }[];
}

const PLAYS_SILENTLY = { autoplay: '', muted: '', loop: '', playsinline: '' };
const applied = new WeakMap<Element, Markup>();

export function markupOf(
  { sources, settings }: Scene,
  urlOf: (source: SceneSource) => string = ({ url }) => url,
): Markup {
  const text = sources.length ? '' : settings.text;
  const entries = Object.entries(settings).filter(([name]) =>
    name === 'text' ? text : !TEXT_STYLES.includes(name),
  );
  const styles = [
    text?.includes('\n') && 'text-align:center',
    ...TEXT_STYLES.map((name) => text && settings[name] && `${name}:${settings[name]}`),
  ];
  // The element can fetch a picture again with CORS, but must read a child video as the page has loaded it.
  const corsFor = ({ url }: SceneSource): Settings =>
    /^(https?:)?\/\//i.test(url) ? { crossorigin: settings.crossorigin || 'anonymous' } : {};
  const childOf = (source: SceneSource): Markup['children'][number] =>
    guessKind(source) === 'video'
      ? { tag: 'video', attributes: { ...corsFor(source), src: urlOf(source), ...PLAYS_SILENTLY } }
      : { tag: 'img', attributes: { src: urlOf(source), alt: '' } };
  return {
    attributes: { ...(sources.length === 1 && { src: urlOf(sources[0]) }), ...Object.fromEntries(entries) },
    style: styles.filter(Boolean).join(';'),
    children: sources.length > 1 ? sources.map(childOf) : [],
  };
}

/** Touches only what has changed since the last call, so that the motion carries on. */
export function applyMarkup(element: HTMLElement, markup: Markup): void {
  const before = applied.get(element) ?? { attributes: {}, style: '', children: [] };
  applied.set(element, markup);
  for (const name in before.attributes) if (!(name in markup.attributes)) element.removeAttribute(name);
  for (const [name, value] of Object.entries(markup.attributes))
    if (value !== before.attributes[name]) element.setAttribute(name, value);
  if (markup.style !== before.style) element.style.cssText = markup.style;
  if (JSON.stringify(markup.children) !== JSON.stringify(before.children))
    element.replaceChildren(...markup.children.map(createChild));
}

function createChild({ tag, attributes }: Markup['children'][number]): HTMLElement {
  const child = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  // Only the HTML parser mutes a video for its attribute.
  if (child instanceof HTMLVideoElement) child.muted = true;
  return child;
}
