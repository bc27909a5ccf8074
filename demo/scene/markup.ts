import { SAMPLES } from './samples.js';
import {
  guessKind,
  isMarkedSlide,
  type Scene,
  type SceneSource,
  type Settings,
  TEXT_STYLES,
} from './scene.js';

/** The one description that both the live element and the snippet are made from, so they can't differ. */
export interface Markup {
  attributes: Record<string, string>;
  style: string;
  children: Child[];
}

export interface Child {
  tag: 'img' | 'video' | 'div';
  attributes: Record<string, string>;
  style?: string;
  text?: string;
}

/** The box of a model, and of a slideshow that begins with a model or a text. */
export const USUAL_SHAPE = { width: 4, height: 3 };

const SLIDE = 'data-pixel-blocks-slide';
const TEXT_SLIDE_STYLE = 'text-align:center;white-space:pre-line;overflow-wrap:anywhere';
const PLAYS_SILENTLY = { autoplay: '', muted: '', loop: '', playsinline: '' };
const applied = new WeakMap<Element, Markup>();

/** Joins CSS declarations, and leaves out what is falsy. */
export function joined(...rules: unknown[]): string {
  return rules.filter(Boolean).join(';');
}

export function markupOf(
  { sources, settings }: Scene,
  urlOf: (source: SceneSource) => string = ({ url }) => url,
): Markup {
  const text = sources.length ? '' : settings.text;
  const entries = Object.entries(settings).filter(([name]) =>
    name === 'text' ? text : !TEXT_STYLES.includes(name),
  );
  const textStyle = joined(...TEXT_STYLES.map((name) => settings[name] && `${name}:${settings[name]}`));
  const needsShape = sources.length > 1 && isMarkedSlide(sources[0]) && !(settings.width && settings.height);
  // The element can fetch a picture again with CORS, but must read a child video as the page has loaded it.
  const corsFor = ({ url }: SceneSource): Settings =>
    /^(https?:)?\/\//i.test(url) ? { crossorigin: settings.crossorigin || 'anonymous' } : {};
  const childOf = (source: SceneSource): Child => {
    const poster = SAMPLES[source.url]?.poster;
    switch (guessKind(source)) {
      case 'text':
        return {
          tag: 'div',
          attributes: { [SLIDE]: '' },
          style: joined(TEXT_SLIDE_STYLE, textStyle),
          text: source.text,
        };
      case 'model':
        return {
          tag: 'img',
          attributes: { [SLIDE]: urlOf(source), ...(poster && { src: urlOf({ url: poster }) }), alt: '' },
        };
      case 'video':
        return { tag: 'video', attributes: { ...corsFor(source), src: urlOf(source), ...PLAYS_SILENTLY } };
      default:
        return { tag: 'img', attributes: { src: urlOf(source), alt: '' } };
    }
  };
  return {
    attributes: { ...(sources.length === 1 && { src: urlOf(sources[0]) }), ...Object.fromEntries(entries) },
    style: joined(
      text?.includes('\n') && 'text-align:center',
      text && textStyle,
      needsShape && `aspect-ratio:${USUAL_SHAPE.width}/${USUAL_SHAPE.height}`,
      needsShape && !settings.width && !settings.height && 'width:100%',
    ),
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

function createChild({ tag, attributes, style, text }: Child): HTMLElement {
  const child = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  if (style) child.style.cssText = style;
  if (text) child.textContent = text;
  // Only the HTML parser mutes a video for its attribute.
  if (child instanceof HTMLVideoElement) child.muted = true;
  return child;
}
