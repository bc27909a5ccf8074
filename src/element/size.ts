import type { Engine } from './engine.js';

/** The width that the element has without CSS, and the rules for its host. */
export function sizeOf(engine: Engine): { width: number; rules: string } {
  const { settings, stage, sources, effects, isStill } = engine;
  const [child, image] = [sources.media[0], sources.loadedImage];
  const [statedWidth, statedHeight] = ['width', 'height'].map((name) =>
    sources.usesMedia || !stage.sizing?.width ? Number(child?.getAttribute(name)) : 0,
  );
  const ownWidth = stage.sizing?.width || image?.naturalWidth || 0;
  const ownHeight = stage.sizing?.height || image?.naturalHeight || 0;
  const natural = [
    statedWidth || (statedHeight * ownWidth) / ownHeight || ownWidth,
    statedHeight || (statedWidth * ownHeight) / ownWidth || ownHeight,
  ];
  const isModel = stage.sizing?.isModel;
  const [wide, tall] = [settings.width, settings.height].map((length) => +length || 0);
  const aspect = wide && tall ? wide / tall : isModel ? 4 / 3 : natural[0] / natural[1];
  const hasAspect = aspect > 0 && aspect < Infinity;
  const length = (value: number | string): string => (+value ? `${value}px` : `${value}`);
  const rules = [
    hasAspect && `aspect-ratio:auto ${aspect}`,
    settings.width ? `width:${length(settings.width)}` : isModel && !tall && 'width:100%',
    // With both, the height follows the ratio, so that a narrow page keeps the shape.
    settings.height && !(wide && tall) && `height:${length(settings.height)}`,
    // Lets a sideways finger stir the blocks, while the page still scrolls and zooms.
    effects.includes('magnet') && !isStill && 'touch-action:pan-y pinch-zoom',
  ];
  return {
    width: wide || (tall && hasAspect ? tall * aspect : natural[0]),
    rules: rules.filter(Boolean).join(';'),
  };
}
