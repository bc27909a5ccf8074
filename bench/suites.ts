import { GATHER } from './contenders/gather-motion.js';
import type { Backend, ColdSpec, Layout, OursSpec, PageSpec, Spec } from './types.js';

export interface Case {
  /** Words joined by hyphens, which `?contenders=` picks from. */
  name: string;
  spec: Spec;
  /** Cases are compared within a group and a count. */
  group?: string;
  /** The fastest of these is what the others are compared with. */
  reference?: boolean;
  /** Set when two builds run. Neither is the other's reference. */
  build?: 'this' | 'other';
  /** More columns: for each heading, the name of the case whose time divides this one's. */
  versus?: Record<string, string>;
}

export interface Suite {
  about: string;
  ratio?: { heading: string; of: 'speed' | 'cost' };
  /** Without these, the element picks its own grid. */
  counts?: number[];
  cases(blocks: number): Case[];
}

export const MILLION = 1_040_000;
const BACKENDS: Backend[] = ['webgpu', 'webgl2'];
const EFFECTS = 'wave magnet gravity flow spray assemble gather collapse dissolve morph'.split(' ');
/** These peers keep an object for each particle, and at higher counts would take most of the run. */
const MAX_PIXI_SPRITES = 1_100_000;
const MAX_TSPARTICLES = 20_000;
const MAX_RAPIER_BODIES = 20_000;
/** With more, the element lowers its grid. */
const MAX_WEBGL2_BODIES = 32_768;

function ours(backend: Backend, effect: string, variant = '', more: Partial<OursSpec> = {}): Case {
  const name = ['ours', backend, ...effect.split(' '), variant].filter(Boolean).join('-');
  return { name, spec: { kind: 'ours', backend, effect, ...more } };
}

/** The same cases on each back end, compared with the first. */
function onEachBackend(cases: (backend: Backend) => Case[]): Case[] {
  return BACKENDS.flatMap((group) =>
    cases(group).map((each, index) => ({ ...each, group, reference: !index })),
  );
}

const SMALL_MAGNET = { attributes: { 'magnet-radius': '0.05' } };
/** Reaches every block, and is weak enough to leave them in view. */
const WIDE_MAGNET = { attributes: { 'magnet-radius': '1', 'magnet-strength': '0.03' } };

/** An empty value is the default. */
const FULL_LOOK = { attributes: { look: 'photo', shadow: '' } };
const NO_SHADOW = { attributes: { look: 'photo' } };

const PIXEL_RATIOS = [1, 2];
const HERO = { width: 1440, height: 900 };
const PAGES: Record<string, Omit<Layout, 'pixelRatio'>> = {
  hero: HERO,
  grid400: { ...HERO, attributes: { grid: '400' } },
  cards: { width: 360, height: 240, elements: 12, attributes: { fit: 'fill' } },
};

function pageCases(page: string, pixelRatio: number, effect: PageSpec['effect']): Case[] {
  const layout = { ...PAGES[page], pixelRatio };
  const title = `${page}-${pixelRatio}x`;
  const group = `${title}-${effect}`;
  const peer = { kind: 'three-look', layout, effect } as const;
  const cases = BACKENDS.map((backend): Case => ({
    name: `${group}-ours-${backend}`,
    spec: { kind: 'page', layout, effect, backend },
    versus: effect === 'magnet' ? { 'Cost ÷ wave': `${title}-wave-ours-${backend}` } : undefined,
  }));
  cases.push({ name: `${group}-three-cubes`, spec: peer, reference: true });
  if (effect === 'magnet')
    cases.push({ name: `${group}-three-flat`, spec: { ...peer, flatAtHome: true }, reference: true });
  return cases.map((each) => ({ ...each, group }));
}

function bleedCases(pixelRatio: number): Case[] {
  const effect = 'magnet';
  const pair = (who: string, specOf: (layout: Layout) => Spec): Case[] => {
    const group = `${pixelRatio}x-${who}`;
    const layout = { ...HERO, pixelRatio };
    return [
      {
        name: `${group}-none`,
        spec: specOf({ ...layout, attributes: { bleed: '0' } }),
        group,
        reference: true,
      },
      { name: `${group}-default`, spec: specOf(layout), group },
    ];
  };
  return [
    ...BACKENDS.flatMap((backend) =>
      pair(`ours-${backend}`, (layout) => ({ kind: 'page', layout, effect, backend })),
    ),
    ...pair('three-flat', (layout) => ({ kind: 'three-look', layout, effect, flatAtHome: true })),
  ];
}

function coldCases(...sources: ColdSpec['source'][]): Case[] {
  return sources.flatMap((source) =>
    BACKENDS.map((backend): Case => ({
      name: `${source}-ours-${backend}`,
      spec: { kind: 'cold', layout: { ...HERO, pixelRatio: 1 }, source, backend },
    })),
  );
}

const BESIDE_THREE = { heading: 'Speed ÷ three.js', of: 'speed' } as const;

export const SUITES: Record<string, Suite> = {
  page: {
    about:
      'What a page runs, with default settings and bleed, at pixel ratios 1 and 2: a 1440×900 hero, the same with ' +
      'grid="400", and twelve cards of 360×240 with one hovered. three.js has the same grid, bleed and look, and ' +
      'draws only the hovered card. It draws all blocks as "cubes", or those at home as one "flat" picture; the ' +
      'faster counts.',
    ratio: BESIDE_THREE,
    cases: () =>
      Object.keys(PAGES).flatMap((page) =>
        PIXEL_RATIOS.flatMap((pixelRatio) => [
          ...pageCases(page, pixelRatio, 'magnet'),
          ...(page === 'cards' ? [] : pageCases(page, pixelRatio, 'wave')),
        ]),
      ),
  },
  moving: {
    about:
      'Every block moves, with look="photo" and no bleed. "full" is compared with three.js in the same look, and ' +
      '"shadowless" with its plain cubes of one colour.',
    ratio: BESIDE_THREE,
    counts: [14_000, 100_000],
    cases: () => [
      ...BACKENDS.map((backend) => ({ ...ours(backend, 'wave', 'full', FULL_LOOK), group: 'full' })),
      { name: 'three-full', spec: { kind: 'three-look', effect: 'wave' }, group: 'full', reference: true },
      ...BACKENDS.map((backend) => ours(backend, 'wave', 'shadowless', NO_SHADOW)),
      ...(['box', 'welded'] as const).map((shape): Case => ({
        name: `three-shadowless-${shape}`,
        spec: { kind: 'three-webgl', shape },
        reference: true,
      })),
    ],
  },
  bleed: {
    about: 'The magnet hero with the default bleed, which no block enters, and with none.',
    ratio: { heading: 'Cost ÷ none', of: 'cost' },
    cases: () => PIXEL_RATIOS.flatMap(bleedCases),
  },
  million: {
    about: 'look="photo" with shadows and no bleed, beside an InstancedMesh of plain cubes.',
    ratio: { heading: 'Speed ÷ InstancedMesh', of: 'speed' },
    counts: [MILLION],
    cases: () => [
      ...BACKENDS.map((backend) => ours(backend, 'wave', 'full', FULL_LOOK)),
      { name: 'three-webgl-mesh', spec: { kind: 'three-webgl', shape: 'mesh' }, reference: true },
    ],
  },
  cold: {
    about:
      'From asking for the script until the hero is ready, and then until a pointer has moved its blocks: with a ' +
      'photo, a 12-megapixel JPEG or a Draco model of 100,000 triangles. Each case runs once, on a new device. The browser keeps compiled shaders, so only the first case ' +
      'of a build and a back end is wholly cold. The longest wait is that between the ticks of a timer.',
    cases: () => coldCases('photo', '12mp', 'draco'),
  },
  transitions: {
    about:
      'transfer() in a window of 1440×900, after preload(): a page of cards in which everything changes, the same ten ' +
      'times as long, and a thumbnail that flies to a large image. The time runs from the call to its first frame on screen.',
    ratio: { heading: 'Cost ÷ one window', of: 'cost' },
    cases: () =>
      BACKENDS.flatMap((backend): Case[] => [
        {
          name: `page-${backend}`,
          spec: { kind: 'transition', backend, windows: 1 },
          group: backend,
          reference: true,
        },
        { name: `long-${backend}`, spec: { kind: 'transition', backend, windows: 10 }, group: backend },
        { name: `images-${backend}`, spec: { kind: 'transition', backend, windows: 0 } },
      ]),
  },
  topple: {
    about:
      'The mean frame of the first two seconds in which a photo falls on three obstacles. Rapier runs the same scene ' +
      'on the CPU, with SIMD and one step a frame, and draws nothing. Our "drawn" cases also draw every frame.',
    ratio: { heading: 'Speed ÷ Rapier', of: 'speed' },
    counts: [2000, 14_000, 100_000],
    cases: (blocks) => [
      ...BACKENDS.filter((backend) => backend === 'webgpu' || blocks <= MAX_WEBGL2_BODIES).flatMap(
        (backend): Case[] => [
          { name: `ours-${backend}`, spec: { kind: 'topple', backend } },
          { name: `ours-${backend}-drawn`, spec: { kind: 'topple', backend, isDrawn: true } },
        ],
      ),
      ...(blocks <= MAX_RAPIER_BODIES
        ? [{ name: 'rapier', spec: { kind: 'topple' }, reference: true } as const]
        : []),
    ],
  },
  limits: {
    about: 'As "cold", with a 200-megapixel JPEG or a model of 250,000 parts.',
    cases: () => coldCases('200mp', 'parts'),
  },
  cubes: {
    about:
      'Lit, leaning cubes under a wave. three.js runs five ways, and the fastest counts. "triangles" is our plain ' +
      'path, with 4× multisampling like three.js; the fast paths draw small blocks by compute or as points. ' +
      '"empty" only clears the canvas.',
    ratio: BESIDE_THREE,
    counts: [100_000, MILLION, 4_000_000],
    cases: () => [
      ...BACKENDS.map((backend) => ours(backend, 'wave')),
      ...BACKENDS.map((backend) => ours(backend, 'wave', 'triangles', { script: 'triangles.js' })),
      { name: 'empty-webgpu', spec: { kind: 'empty' } },
      { name: 'three-webgl-mesh', spec: { kind: 'three-webgl', shape: 'mesh' }, reference: true },
      ...(['three-webgl', 'three-webgpu'] as const).flatMap((kind) =>
        (['box', 'welded'] as const).map((shape) => ({
          name: `${kind}-${shape}`,
          spec: { kind, shape },
          reference: true,
        })),
      ),
    ],
  },
  huge: {
    about: 'Three effects at once, near the limit of the grid.',
    counts: [16_000_000],
    cases: () => BACKENDS.map((backend) => ours(backend, 'wave magnet flow')),
  },
  sparse: {
    about: 'A circling magnet of radius 0.05 ("small"), against two frames in which everything moves.',
    ratio: { heading: 'Cost ÷ wave', of: 'cost' },
    counts: [16_000_000],
    cases: () =>
      onEachBackend((backend) => [
        ours(backend, 'wave'),
        ours(backend, 'magnet', 'small', SMALL_MAGNET),
        ours(backend, 'magnet', 'wide', WIDE_MAGNET),
      ]),
  },
  effects: {
    about:
      'Each effect alone, in mid-motion. With "noise", each block computes the flow in place of looking it up.',
    ratio: { heading: 'Cost ÷ wave', of: 'cost' },
    counts: [MILLION],
    cases: () =>
      onEachBackend((backend) => [
        ...EFFECTS.map((effect) => ours(backend, effect)),
        ours(backend, 'flow', 'noise', { script: 'noise-per-block.js' }),
      ]),
  },
  gather: {
    about:
      'One motion, computed by the main thread, by workers and by the GPU, and drawn on WebGPU. Only the GPU also ' +
      'turns the blocks. The "compute" cases draw nothing, and are compared with one worker.',
    ratio: { heading: 'Speed ÷ first', of: 'speed' },
    counts: [100_000, MILLION],
    cases: () => [
      { name: 'main-thread', spec: { kind: 'gather', workers: 0, backend: 'webgpu' }, reference: true },
      ...[1, 4].map((workers): Case => ({
        name: `workers-${workers}`,
        spec: { kind: 'gather', workers, backend: 'webgpu' },
      })),
      ours('webgpu', 'gather', '', {
        attributes: { 'gather-radius': `${GATHER.radius}`, 'gather-variance': `${GATHER.variance}` },
      }),
      ...[1, 4].map((workers): Case => ({
        name: `compute-workers-${workers}`,
        spec: { kind: 'gather', workers },
        group: 'compute',
        reference: workers === 1,
      })),
    ],
  },
  load: {
    about:
      'From a decoded picture, or a model in memory, to the first finished frame, on a warm device. Pictures have ' +
      'two pixels a block, and models a triangle for every ten blocks. The longest wait is that between the ticks of a timer.',
    counts: [MILLION, 10 * MILLION],
    cases: (blocks) =>
      BACKENDS.flatMap((backend): Case[] => [
        {
          name: `picture-${backend}`,
          spec: { kind: 'load', backend, pictureWidth: Math.round(1920 * Math.sqrt(blocks / MILLION)) },
        },
        {
          name: `model-${backend}`,
          spec: { kind: 'load', backend, triangles: (100_000 * blocks) / MILLION },
        },
      ]),
  },
  sprites: {
    about: 'These peers draw less: a flat, unlit square or disc for each block, under the same wave.',
    ratio: { heading: 'Cost ÷ our faster', of: 'cost' },
    counts: [10_000, 100_000, MILLION, 4_000_000],
    cases: (blocks) => [
      ...BACKENDS.map((backend) => ({ ...ours(backend, 'wave'), reference: true })),
      { name: 'three-points', spec: { kind: 'three-webgl', shape: 'point' } },
      ...(blocks <= MAX_PIXI_SPRITES ? [{ name: 'pixi', spec: { kind: 'pixi' } } as const] : []),
      ...(blocks <= MAX_TSPARTICLES ? [{ name: 'tsparticles', spec: { kind: 'tsparticles' } } as const] : []),
    ],
  },
};
