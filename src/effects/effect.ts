// The types with which an effect is defined. docs/own-effects.md is the guide.
import type { EffectKind, EffectShader } from '../core/link.js';
import type { Pairing } from '../core/pairing.js';

/** The words of `sweep`, in the order of the cases in shaders/library/sweep.wgsl. */
export const SWEEPS = [
  'auto',
  'left',
  'right',
  'top',
  'bottom',
  'center',
  'edges',
  'brightness',
  'random',
  'pointer',
] as const;

/** A press on the picture, or a call of `pulse()`. Its place is in lengths. */
export interface Press {
  x: number;
  y: number;
  strength: number;
  /** The time since. */
  seconds: number;
}

/** One setting of an effect. It is a number, unless its default is a flag, an empty text or one of its `options`. */
export interface EffectSetting {
  default: number | string | boolean;
  min?: number;
  max?: number;
  /** Lets the number end in `%`; in `%` or `px`; in `s` or `ms`; or in `deg`. Functions and shaders never get pixels. */
  unit?: 'share' | 'length' | 'seconds' | 'degrees';
  /** For a length: on a small picture, its default grows until it is this many CSS pixels. */
  leastPixels?: number;
  isWhole?: boolean;
  /** Words that it takes. The shader gets the word's index. With `min` or `max`, it takes numbers too. */
  options?: readonly string[];
  /** By default, the effect's name and then the setting's. Effects that share a setting object share its attribute. */
  attribute?: string;
  description?: string;
}

export type EffectValues<Table> = {
  [Name in keyof Table]: Table[Name] extends { default: boolean }
    ? boolean
    : Table[Name] extends { options: readonly string[] }
      ? string | number
      : number;
};

/** What an effect's functions are told besides its settings. */
export interface EffectContext {
  /** The picture's height, as a length. */
  height: number;
  /** The farthest that the element's forces can move a block, by their `reach`. */
  reach: number;
  /** For an effect that reads them: the presses of the last `calmSeconds`, oldest first. */
  presses: Press[];
  /** The `<pixel-blocks>` that the effect runs on. */
  element?: Element;
}

/** Arrays of numbers, by the names of members of `Uniforms`. */
export type EffectData = Record<string, ArrayLike<number>>;

/** What `PixelBlocks.defineEffect` takes. */
export interface Effect<Table extends Record<string, EffectSetting> = Record<string, EffectSetting>> {
  /** Its word in the `effect` attribute: lower-case letters, digits and hyphens. */
  name: string;
  kind: EffectKind;
  description?: string;
  /** Each becomes an attribute and a property, and fills the member of `Uniforms` that has its name. */
  settings?: Table;
  /** Only an effect of the kind `waiting` has none. */
  shader?: EffectShader;
  /** What the element must supply for the shader. */
  reads?: readonly ('pointers' | 'presses' | 'heap' | 'field')[];
  /** For a change of source: which block becomes which. By default, `flow`. */
  pairing?: Pairing;
  /** Values for the members of `Uniforms` that are not settings. */
  uniforms?(settings: EffectValues<Table>, context: EffectContext): Record<string, number>;
  /** Arrays that the shader reads with `dataAt` and `dataAlong`. They are read again for each frame. */
  data?: EffectData | ((settings: EffectValues<Table>, context: EffectContext) => EffectData);
  /** Drives the member `phase`, which grows by `rate` each second and wraps at `period`. */
  clock?: { rate(settings: EffectValues<Table>): number; period: number };
  /** For a force that reads pointers: blocks that are farther from all of them are left alone, and cost nothing. */
  radius?(settings: EffectValues<Table>): number;
  /** For a force: how far it can move a block, as a length. */
  reach?(settings: EffectValues<Table>): number;
  /** For a force: the seconds that the spring takes to bring blocks home, unless the shader sets its rate. */
  returnSeconds?(settings: EffectValues<Table>): number;
  /** The seconds after a disturbance or a press by which all has died down. For a force, by default the spring's. */
  calmSeconds?(settings: EffectValues<Table>, context: EffectContext): number;
  /** For a force: how much of a block's turning is its own, from 0 to 1. */
  chaos?: number;
  /** For a shader with `fillField`: the voxels along each side of the field. */
  fieldSize?(settings: EffectValues<Table>): number;
}
