// The entry `pixel-blocks/element`: the class and its types, with no tag registered.
export type { Point } from '../util/geometry.js';
export type { FailureCode } from '../util/failure.js';
export type { EffectKind, EffectShader } from '../core/link.js';
export type { Pairing } from '../core/pairing.js';
export type { Field } from '../core/shot.js';
export type {
  Effect,
  EffectContext,
  EffectData,
  EffectSetting,
  EffectValues,
  Press,
} from '../effects/effect.js';
export type { SourceObject } from '../sources/input.js';
export type {
  ChangeDetail,
  EraseDetail,
  FailureDetail,
  PixelBlocksEventMap,
  QualityDetail,
} from './events.js';
export { PixelBlocks, type Stats } from './pixel-blocks.js';
