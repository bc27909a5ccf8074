// The entry `pixel-blocks/element`: the class and its types, with no tag registered.
export type { Point } from '../util/geometry.js';
export type { FailureCode } from '../util/failure.js';
export type { Field } from '../core/scene.js';
export type { SourceObject } from '../sources/open.js';
export type { FailureDetail, PixelBlocksEventMap, QualityDetail } from './events.js';
export { PixelBlocks, type Stats } from './pixel-blocks.js';
