import type { Source } from '../sources/source.js';
import type { Settings } from './settings.js';
import type { SourceController } from './source-controller.js';

/** What sizes the host as an `<img>` would be. */
export interface NaturalSize {
  /** Without CSS. */
  width: number;
  /** 0 while it is unknown. */
  aspect: number;
  /** What the attributes ask for. */
  rules: string;
}

export function naturalSize(
  settings: Settings,
  sizing: Source | undefined,
  { media: [child], loadedImage, usesMedia, textFrom, text }: SourceController,
): NaturalSize {
  const [statedWidth, statedHeight] = ['width', 'height'].map((name) =>
    usesMedia || !sizing?.width ? Number(child?.getAttribute(name)) : 0,
  );
  const ownWidth = sizing?.width || loadedImage?.naturalWidth || 0;
  const ownHeight = sizing?.height || loadedImage?.naturalHeight || 0;
  const natural = [
    statedWidth || (statedHeight * ownWidth) / ownHeight || ownWidth,
    statedHeight || (statedWidth * ownHeight) / ownWidth || ownHeight,
  ];
  const isModel = sizing?.isModel;
  const [wide, tall] = [settings.width, settings.height].map((length) => +length || 0);
  const aspect = wide && tall ? wide / tall : isModel ? 4 / 3 : natural[0] / natural[1];
  const hasAspect = aspect > 0 && aspect < Infinity;
  const length = (value: number | string): string => (+value ? `${value}px` : `${value}`);
  const isText = textFrom === 'attribute';
  const rules = [
    isText && 'writing-mode:inherit',
    isText && text.isVertical && !settings.height && `width:${natural[0]}px`,
    settings.width ? `width:${length(settings.width)}` : isModel && !tall && 'width:100%',
    // With both, the height follows the ratio, so that a narrow page keeps the shape.
    settings.height && !(wide && tall) && `height:${length(settings.height)}`,
  ];
  return {
    width: wide || (tall && hasAspect ? tall * aspect : Math.max(natural[0], sizing?.unwrappedWidth ?? 0)),
    aspect: hasAspect ? aspect : 0,
    rules: rules.filter(Boolean).join(';'),
  };
}

/**
 * A grid sizes its tracks without a padding in percent, which `fit-content` would then take from the picture.
 * `inherited` has the host's lengths as the page wrote them.
 */
export function besidePadding(natural: NaturalSize, host: Element, inherited: Element): NaturalSize {
  const { paddingLeft, paddingRight, height, maxHeight } = getComputedStyle(inherited);
  const followsHeight = natural.aspect && (height !== 'auto' || maxHeight !== 'none');
  if (!`${paddingLeft}${paddingRight}`.includes('%') || followsHeight) return natural;
  const { boxSizing, borderLeftWidth, borderRightWidth } = getComputedStyle(host);
  const round =
    boxSizing === 'border-box' ? [paddingLeft, paddingRight, borderLeftWidth, borderRightWidth] : [];
  // With a percentage in it, a width still lets a narrow track shrink the element.
  const width = [`${natural.width}px`, '0%', ...round].join(' + ');
  return { ...natural, rules: `width:calc(${width});${natural.rules}` };
}
