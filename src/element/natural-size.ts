// Sizes the host as an <img> of its source would be sized.
import { isPicture } from '../page/children.js';
import type { Size } from '../util/geometry.js';
import type { LayoutState } from './state.js';

const DEFAULT_ASPECT = 4 / 3;

export interface NaturalSize {
  /** The width that the host has without any CSS. */
  width: number;
  /** It is 0 while it is unknown. */
  aspect: number;
  /** The declarations for the host that follow from its attributes and its source. */
  rules: string;
}

function sourceSizeOf({ page: { content }, report, inForce }: LayoutState): Size {
  const { kind, srcImages, statedSize: stated } = content;
  // A slide of words takes the size of the box, so it can't also give it.
  const opened = report.sizedBy?.width && !content.hasMarkedSlides ? report.sizedBy : undefined;
  const shown = report.status !== 'error' && content.naturalSize.width ? content.naturalSize : undefined;
  // The element follows the page's picture at once, unless a transition is to play within the box that it has.
  const followsPage = (kind === 'children' || srcImages.isLoaded) && !inForce.transition;
  const { width = 0, height = 0 } = (followsPage ? (shown ?? opened) : (opened ?? shown)) ?? {};
  // A poster's attributes count only until the size of the source itself is known.
  if (kind !== 'children' && (opened || srcImages.isLoaded)) return { width, height };
  return {
    width: stated.width || (stated.height * width) / height || width,
    height: stated.height || (stated.width * height) / width || height,
  };
}

export function naturalSizeOf(state: LayoutState): NaturalSize {
  const { settings, page, report } = state;
  const source = sourceSizeOf(state);
  const { hasMarkedSlides, media } = page.content;
  // Neither a model nor a show of words has a size of its own.
  const hasNoSize = hasMarkedSlides ? !media.some(isPicture) : report.sizedBy?.isModel;
  const [wide, tall] = [settings.width, settings.height].map((length) => +length || 0);
  const aspect = wide && tall ? wide / tall : hasNoSize ? DEFAULT_ASPECT : source.width / source.height;
  const hasAspect = aspect > 0 && aspect < Infinity;
  const length = (value: number | string): string => (+value ? `${value}px` : `${value}`);
  const isText = page.content.kind === 'text';
  const rules = [
    isText && 'writing-mode:inherit',
    isText && page.content.isVerticalText && !settings.height && `width:${source.width}px`,
    settings.width ? `width:${length(settings.width)}` : hasNoSize && !tall && 'width:100%',
    // With both, the height follows from the ratio, so that a narrow page keeps the shape.
    settings.height && !(wide && tall) && `height:${length(settings.height)}`,
  ];
  return {
    width:
      wide ||
      (tall && hasAspect ? tall * aspect : Math.max(source.width, report.sizedBy?.unwrappedWidth ?? 0)),
    aspect: hasAspect ? aspect : 0,
    rules: rules.filter(Boolean).join(';'),
  };
}
