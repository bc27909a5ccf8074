// Each setting is declared once, here or with its effect. Attributes, properties, warnings, the manifest and
// the playground's controls all derive from these tables.
import { MAX_EFFECTS } from 'virtual:shaders/layout';
import { SWEEPS } from '../effects/effect.js';
import { type Definition, definitions } from '../effects/index.js';
import { EASINGS, type Easing } from '../playback/easing.js';
import {
  DEGREES,
  either,
  flag,
  keyword,
  length,
  number,
  type Setting,
  SHARE,
  text,
  times,
  type Values,
  whole,
  words,
} from '../util/setting.js';
import { palette, withHash } from './palette.js';

/** A setting that takes the names of effects, which are looked up each time, as a page may define more. */
function effectNames(
  fallback: string,
  most: number,
  suits: (effect: Definition) => boolean,
): Setting<string> {
  const options = (): string[] => [...definitions.values()].filter(suits).map(({ name }) => name);
  return {
    default: fallback,
    get options() {
      return most > 1 ? options() : ['none', ...options()];
    },
    get accepts() {
      return `none, ${most > 1 ? 'or any of ' : ''}${options().join(', ')}`;
    },
    parse(value, complain) {
      const all = words(value).filter((word) => word !== 'none');
      const taken = [...new Set(all.filter((word) => options().includes(word)))].slice(0, most);
      const skipped = all.filter((word) => !taken.includes(word));
      if (skipped.length) complain(skipped.join(' '));
      return all.filter((word) => taken.includes(word)).join(' ') || 'none';
    },
  };
}

const dimension = either<number, string>(number(0, 0, Infinity, { px: 1 }), {
  default: '',
  accepts: 'a percentage',
  parse: (value) => (/^\s*\d+(\.\d+)?%\s*$/.test(value) ? value : undefined),
});

/** `auto` is how CSS says that a side is not set, and people write it here too. */
const side: Setting<number | string> = {
  ...dimension,
  parse: (value, complain) => (words(value).join() === 'auto' ? 0 : dimension.parse(value, complain)),
};

const keyColor: Setting<string> = {
  default: 'none',
  accepts: 'none, auto or a CSS colour',
  parse(value) {
    const color = withHash(value);
    return /^\s*(none|auto)\s*$/i.test(color) || CSS.supports('color', color) ? color : undefined;
  },
};

export const SETTINGS = {
  /** The URL of an image, a video, or a `.glb` or `.gltf` model. A child `<img>` shows until it has loaded. */
  src: text('', 'a URL'),
  /** Text to draw, in the element's own CSS. It wraps in a narrower box. */
  text: text(),
  /** What the picture says, for those who can't see it. By default, the text or the child image's `alt`. */
  alt: text(),
  /** The width in CSS pixels, as on `<img>`. Can't be tweened unless `grid` is stated. */
  width: side,
  /** The height in CSS pixels, as on `<img>`. Can't be tweened unless `grid` is stated. */
  height: side,
  /** `lazy` waits until the element nears the viewport, and the page has loaded. */
  loading: keyword('lazy', 'eager'),
  /** Whether the CORS request that reads a file from another origin carries credentials. */
  crossOrigin: keyword('anonymous', 'use-credentials'),
  /** How the picture fits the box. `cover` crops before blocks are made. `auto` follows CSS `object-fit`, which is `contain` unless you set it. */
  fit: keyword('auto', 'contain', 'cover', 'fill'),
  /** The number of blocks across. `auto` makes them big enough to be seen as cubes. [Models](sources.md#models) count differently. Can't be tweened. */
  grid: either(keyword('auto'), whole(number(1, 1, Infinity))),
  /** Whether blocks are pieces of a photo, plain pixels, voxels or bricks. */
  look: keyword('auto', 'photo', 'pixel', 'voxel', 'brick'),
  /** The colours that blocks are limited to, or how many to pick from the source. Can't be tweened. */
  palette,
  /** Mixes the colours of `palette` to come nearer to the picture's. */
  dither: flag,
  /** A background colour to leave out. `auto` takes that of the picture's border. */
  keyColor,
  /** How far a colour may be from `key-color`, in any channel, and still be left out. Can't be tweened. */
  keyTolerance: number(0.05, 0, 1, SHARE),
  /** Where a model's blocks sit: over its surface, by area, or on random vertices. */
  sampling: keyword('surface', 'vertices'),
  /** Degrees a second that a model turns. */
  spin: number(15, -720, 720, DEGREES),
  /** What moves the blocks. Timed effects play in the order written, and live ones run on top. */
  effect: effectNames('magnet', MAX_EFFECTS, () => true),
  /** What plays [the timeline](effects.md#the-timeline). */
  trigger: keyword('visible', 'hover', 'click', 'scroll', 'manual'),
  /** The id of another element for `trigger` to watch. */
  triggerTarget: text('', 'an id'),
  /** The trigger never takes the timeline back. */
  once: flag,
  /** Which blocks go first in a timed step or a transition. `auto` leaves that to the effect. */
  sweep: keyword(...SWEEPS),
  /** Seconds for each timed step. A list that is too short repeats. */
  duration: times(2),
  /** The easing of each timed step. `auto` lets the effect ease each block by itself. */
  easing: keyword<Easing>('auto', ...(Object.keys(EASINGS) as Easing[])),
  /** Repeats the timeline. If it doesn't end as it began, it plays forward and then backward. */
  loop: flag,
  /** The slide that a slideshow ends on. With `last`, the timeline stops there, and `next()` doesn't wrap round. */
  end: keyword('first', 'last'),
  /** The position on the whole timeline. Setting it draws that frame, also while paused. */
  progress: number(0, 0, 1, SHARE),
  /** The effect that takes the blocks to a new source or another slide. It lasts for the first `duration`. */
  transition: effectNames('none', 1, ({ transition }) => !!transition),
  /** The shape of a block. */
  shape: either(
    keyword('cube', 'tile', 'sphere'),
    text('', 'the URL of a .glb mesh', (value) => /[./:]/.test(value)),
  ),
  /** The space between blocks, as a share of a cell. It closes as blocks get small. */
  gap: number(0, 0, 1, SHARE),
  /** How far the brightest blocks stand out, as a length. `auto` is 0.1 with a `depth-map`, two cells for bricks, and otherwise 0. */
  depth: either(keyword('auto'), length(number(0, 0, 1, SHARE))),
  /** A grey picture for `depth` to use in place of brightness: white stands out most. */
  depthMap: text('', 'a URL'),
  /** How dark shadows are, on other blocks and on the page. `auto` is 0.45, except that the pixel look then has no shadows at rest. */
  shadow: either(keyword('auto'), number(0, 0, 1, SHARE)),
  /** The width of a block's rounded edge, as a share of half its side. */
  bevel: either(keyword('auto'), number(0, 0, 1, SHARE)),
  /** How much blocks shine. */
  gloss: either(keyword('auto'), number(0, 0, 1, SHARE)),
  /** Where the light comes from, in degrees anticlockwise from the right. */
  lightAngle: number(126, -360, 360, DEGREES),
  /** Degrees that the picture is turned to the right. */
  cameraYaw: number(0, -360, 360, DEGREES),
  /** Degrees that the view looks from above. */
  cameraPitch: number(0, -90, 90, DEGREES),
  /** How many times larger the view makes the picture. A photo is painted again, sharper, as this passes 1 and 2. */
  cameraZoom: number(1, 0.1, 10, SHARE),
  /** Lets a drag or the arrow keys change `camera-yaw` and `camera-pitch`. A vertical swipe still scrolls the page. */
  orbit: flag,
  /** Degrees that the view follows the pointer. */
  tilt: number(0, -90, 90, DEGREES),
  /** How far blocks may fly outside the box, as a length. With `page` they may go [anywhere](pages.md#blocks-across-the-page). It takes no layout space and no clicks. Can't be tweened. */
  bleed: either(length(number(0.15, 0, 2, SHARE)), keyword('page')),
  /** What shows where blocks have left: the page, or a dark copy of the picture. */
  behind: keyword('page', 'picture'),
  /** Whether your picture or the blocks show [while nothing moves](pages.md#at-rest). */
  rest: keyword('auto', 'blocks', 'image'),
  /** The same seed always gives the same random motion. Can't be tweened. */
  seed: number(0, -Infinity, Infinity),
  /** Stops the motion. */
  paused: flag,
  /** Shows a pause button, and with several slides a previous and a next button. A swipe and the arrow keys then change slides too. */
  controls: flag,
  /** The button's label while the blocks may move. */
  pauseLabel: text('Pause animation'),
  /** The button's label while paused. */
  playLabel: text('Play animation'),
  /** The label of the button that goes to the previous source. */
  previousLabel: text('Previous picture'),
  /** The label of the button that goes to the next source. */
  nextLabel: text('Next picture'),
  /** With `auto`, the picture stays still for visitors who prefer reduced motion. With `never`, it stays still for everyone. */
  motion: keyword('auto', 'always', 'never'),
  /** Which API is tried first. `auto` prefers WebGPU, but hardware over software. */
  backend: keyword('auto', 'webgpu', 'webgl2'),
  /** `auto` may harden shadows and lower the resolution and the grid to hold the frame rate; `full` never does. */
  quality: keyword('auto', 'full'),
};

export type Settings = Values<typeof SETTINGS>;

/** The settings whose values name effects. */
export const EFFECT_LISTS = ['effect', 'transition'];
