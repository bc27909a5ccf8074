// Each setting is declared once, here or with its effect. Attributes, properties, warnings, the manifest and
// the playground's controls all derive from these tables.
import { EASINGS, type Easing } from '../effects/easing.js';
import {
  DEGREES,
  either,
  flag,
  keyword,
  number,
  SECONDS,
  type Setting,
  SHARE,
  text,
  type Values,
  whole,
  words,
} from '../util/setting.js';
import { EFFECT_SETTINGS, LIVE_EFFECTS, TIMED_EFFECTS } from '../effects/settings.js';

const EFFECTS: readonly string[] = [...LIVE_EFFECTS, ...TIMED_EFFECTS];

const effectList: Setting<string> = {
  default: 'magnet',
  accepts: `none, or any of ${EFFECTS.join(', ')}`,
  options: EFFECTS,
  parse(value, complain) {
    const all = words(value);
    const unknown = all.filter((word) => word !== 'none' && !EFFECTS.includes(word));
    if (unknown.length) complain(unknown.join(' '));
    return all.filter((word) => EFFECTS.includes(word)).join(' ') || 'none';
  },
};

const durationList: Setting<number | number[]> = {
  default: 2,
  accepts: 'seconds, or a list of them',
  parse(value, complain) {
    const { parse } = number(0, 0, Infinity, SECONDS);
    // A lone comma between digits is a decimal one.
    const items = value
      .split(/,\s|\s+(?!m?s\b)/i)
      .flatMap((item) => (/^\d*,\d+ ?[ms]*$/i.test(item) ? item : item.split(',')));
    const list = items.filter((item) => item.trim()).map((item) => parse(item, complain));
    return list.includes(undefined) ? undefined : list.length > 1 ? (list as number[]) : list[0];
  },
};

const dimension = either<number, string>(
  number(0, 0, Infinity, { px: 1 }),
  text('', 'a percentage', (value) => /^\s*\d+(\.\d+)?%\s*$/.test(value)),
);

export const SETTINGS = {
  /** The URL of an image, a video or a `.glb` model. A child `<img>` is then its poster. */
  src: text('', 'a URL'),
  /** Text to draw, in the element's own CSS font and colour. */
  text: text(),
  /** What the picture says, for those who can't see it. By default, the text or the child image's `alt`. */
  alt: text(),
  /** The width in CSS pixels, as on `<img>`. */
  width: dimension,
  /** The height in CSS pixels, as on `<img>`. */
  height: dimension,
  /** `lazy` waits until the element nears the viewport. */
  loading: keyword('lazy', 'eager'),
  /** Whether requests to other origins carry credentials. CORS is always tried. */
  crossOrigin: keyword('anonymous', 'use-credentials'),
  /** How the picture fits the box. `cover` crops before blocks are made. */
  fit: keyword('contain', 'cover', 'fill'),
  /** Blocks across. `auto` picks blocks that are big enough to read as cubes. A model gets this number squared. */
  grid: either(keyword('auto'), whole(number(1, 1, Infinity))),
  /** A background colour to leave out. `auto` takes that of the picture's border. */
  keyColor: text(
    'none',
    'none, auto or a CSS colour',
    (value) => /^\s*(none|auto)\s*$/i.test(value) || CSS.supports('color', value),
  ),
  /** How far a colour may be from `key-color`, in any channel, and still be left out. */
  keyTolerance: number(0.05, 0, 1, SHARE),
  /** Where a model's blocks sit: over its surface, by area, or on random vertices. */
  sampling: keyword('surface', 'vertices'),
  /** Degrees a second that a model turns. */
  spin: number(15, -720, 720, DEGREES),
  /** What moves the blocks. Timed effects play in the order written, and live ones run on top. */
  effect: effectList,
  /** What plays the timeline. */
  trigger: keyword('visible', 'hover', 'click', 'scroll', 'manual'),
  /** Seconds for each timed step. A list that is too short repeats. */
  duration: durationList,
  /** The easing of each timed step. `auto` lets the effect ease each block by itself. */
  easing: keyword<Easing>('auto', ...(Object.keys(EASINGS) as Easing[])),
  /** Repeats the timeline. One whose ends don't meet plays there and back. */
  loop: flag,
  /** The position on the whole timeline. Setting it seeks and draws, also while paused. Never reflected. */
  progress: number(0, 0, 1, SHARE),
  /** With `morph`, a change of source sends the blocks flying to the new one, in the first `duration`. */
  transition: keyword('none', 'morph'),
  /** The shape of a block. */
  shape: either(
    keyword('cube', 'tile', 'sphere'),
    text('', 'the URL of a .glb mesh', (value) => /[./:]/.test(value)),
  ),
  /** The space between blocks, as a share of a cell. It closes as blocks get small. */
  gap: number(0, 0, 1, SHARE),
  /** How far the brightest blocks stand out, as a length. */
  depth: number(0, 0, 1, SHARE),
  /** Degrees that the view follows the pointer. */
  tilt: number(0, -90, 90, DEGREES),
  /** How far blocks may fly outside the box, as a length. It takes no layout space and no clicks. */
  bleed: number(0.15, 0, 2, SHARE),
  /** `image` shows the sharp source while all blocks are home, and frees the GPU memory after a short idle. */
  rest: keyword('blocks', 'image'),
  /** Decides all randomness. */
  seed: number(0, -Infinity, Infinity),
  /** Stops the clock. */
  paused: flag,
  /** Shows a pause button. */
  controls: flag,
  /** The button's label while the blocks may move. */
  pauseLabel: text('Pause animation'),
  /** The button's label while paused. */
  playLabel: text('Play animation'),
  /** Under `prefers-reduced-motion`, `auto` shows the intact picture and ignores triggers and live effects. */
  motion: keyword('auto', 'always', 'never'),
  /** Which API is tried first. `auto` prefers WebGPU, but hardware over software. */
  backend: keyword('auto', 'webgpu', 'webgl2'),
  /** `auto` may lower the resolution and the grid to hold the frame rate; `full` never does. */
  quality: keyword('auto', 'full'),
  ...EFFECT_SETTINGS,
};

export type Settings = Values<typeof SETTINGS>;
export type SettingName = keyof Settings;
export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

export function attributeOf(name: string): string {
  return (name === 'crossOrigin' ? name : name.replace(/[A-Z]/g, '-$&')).toLowerCase();
}
