// A scene's markup for someone's page. It shows the picture before the script has run, in the box that it will keep.
import type { Size } from '../../../src/util/geometry.js';
import { type Child, joined, type Markup, USUAL_SHAPE } from '../../scene/markup.js';
import { guessKind, isMarkedSlide, type Scene } from '../../scene/scene.js';
import { valueOf } from '../state/manifest.js';
import { naturalSizeOf } from './natural-size.js';

/** A number of pixels or a percentage. It is 0 if it is left to the source. */
type Length = number | string;

interface Sizing {
  width: Length;
  height: Length;
  /** The source's own size, if that is known. */
  natural?: Size;
  fit: string;
}

const isPixels = (length: Length): length is number => typeof length === 'number';
const css = (length: Length): string => (!length ? 'auto' : isPixels(length) ? `${length}px` : length);

/** It takes no space until it is a slide. The element can move a slide of words back, but can't undo its `display: none`. */
function waiting(child: Child): Child {
  return {
    ...child,
    style: joined(child.style, child.tag === 'div' ? 'position:fixed;top:-999em' : 'display:none'),
  };
}

/** The box's shape, if both sides are stated in pixels. */
function statedShapeOf({ width, height }: Sizing): Size | undefined {
  return width && height && isPixels(width) && isPixels(height) ? { width, height } : undefined;
}

/** Each side that is known, in pixels. A side that isn't stated follows from the source's shape. */
function sideAttributes(width: number, height: number, natural?: Size): Record<string, string> {
  const ratio = natural ? natural.width / natural.height : NaN;
  const sides = {
    width: width || height * ratio || natural?.width,
    height: height || width / ratio || natural?.height,
  };
  return Object.fromEntries(
    Object.entries(sides).flatMap(([name, side]) => (side ? [[name, `${Math.round(side) || 1}`]] : [])),
  );
}

/** The first child gives the element its size, and the others take no space until they are slides. */
function sizedByChild(markup: Markup, sizing: Sizing): Markup {
  const { width, height, natural, fit } = sizing;
  const attributes = { ...markup.attributes };
  let size: Record<string, string>;
  if (isPixels(width) && isPixels(height)) {
    const crop = statedShapeOf(sizing) && `aspect-ratio:${width}/${height};object-fit:${fit}`;
    size = { ...sideAttributes(width, height, natural), style: joined('max-width:100%;height:auto', crop) };
    delete attributes.width;
    delete attributes.height;
  } else {
    const style = joined(
      `width:${css(width)};max-width:100%;height:${css(height)}`,
      height && `object-fit:${fit}`,
    );
    size = { ...sideAttributes(0, 0, natural), style };
  }
  const [first, ...others] = markup.children;
  const children = [{ ...first, attributes: { ...first.attributes, ...size } }, ...others.map(waiting)];
  return { ...markup, attributes, children };
}

/** A lone video, a model and a text have no child. A text's size is known only if both its sides are stated. */
function sizedByStyle(markup: Markup, sizing: Sizing): Markup {
  const stated = statedShapeOf(sizing);
  const shape = stated ?? sizing.natural;
  if (!shape) return markup;
  const width = sizing.width || (sizing.height ? 0 : shape.width);
  const style = joined(
    `display:inline-block;width:${css(width)};max-width:100%`,
    !stated && sizing.height && `height:${css(sizing.height)}`,
    `aspect-ratio:${shape.width}/${shape.height}`,
    // The element would otherwise move a text onto the baseline of its line.
    markup.attributes.text && 'vertical-align:top',
    markup.style,
  );
  return { ...markup, style };
}

/** A slideshow that begins with a model or a text. Its first slide fills the box, as it will once the script has run. */
function withFirstFilling(markup: Markup): Markup {
  const [first, ...others] = markup.children;
  const style = joined(
    first.style,
    'position:absolute;width:100%;height:100%;left:0',
    first.tag === 'div' ? 'align-content:center' : 'object-fit:contain',
  );
  return { ...markup, style: 'position:relative', children: [{ ...first, style }, ...others.map(waiting)] };
}

function withChildImage({ attributes: { src, alt = '', ...attributes }, style }: Markup): Markup {
  return { attributes, style, children: [{ tag: 'img', attributes: { src, alt } }] };
}

export function forPage(markup: Markup, scene: Scene): Markup {
  const [first] = scene.sources;
  const [width, height] = ['width', 'height'].map((name) => (valueOf(scene, name) || 0) as Length);
  const fit = `${valueOf(scene, 'fit')}`.replace('auto', 'contain');
  const natural = first && naturalSizeOf(first);
  const sizing = { width, height, natural, fit };
  const kind = first && (guessKind(first) ?? (natural && 'image'));
  const usualSizing = { ...sizing, width: width || (height ? 0 : '100%'), natural: USUAL_SHAPE };
  if (markup.children.length)
    return isMarkedSlide(first)
      ? sizedByStyle(withFirstFilling(markup), usualSizing)
      : sizedByChild(markup, sizing);
  if (kind === 'image') return sizedByChild(withChildImage(markup), sizing);
  return sizedByStyle(markup, kind === 'model' ? usualSizing : sizing);
}
