import { GATHER } from './contenders/gather-motion.js';
import type { Backend, OursSpec, Spec } from './types.js';

export interface Case {
  /** Words joined by hyphens, which `?contenders=` picks from. */
  name: string;
  spec: Spec;
  /** Cases are compared within a group and a count. */
  group?: string;
  /** The fastest of these is what the others are compared with. */
  reference?: boolean;
}

export interface Suite {
  about: string;
  ratio?: { heading: string; of: 'speed' | 'cost' };
  counts: number[];
  cases(blocks: number): Case[];
}

export const MILLION = 1_040_000;
const BACKENDS: Backend[] = ['webgpu', 'webgl2'];
const EFFECTS = 'wave magnet gravity flow spray assemble gather collapse dissolve morph'.split(' ');
/** These peers keep an object for each particle, and at higher counts would take most of the run. */
const MAX_PIXI_SPRITES = 1_100_000;
const MAX_TSPARTICLES = 20_000;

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

export const SUITES: Record<string, Suite> = {
  cubes: {
    about:
      'Lit, leaning cubes under a wave. three.js runs five ways, and the fastest counts. "triangles" is our plain ' +
      'path, with 4× multisampling like three.js; the fast paths draw small blocks by compute or as points. ' +
      '"empty" only clears the canvas.',
    ratio: { heading: 'Speed ÷ three.js', of: 'speed' },
    counts: [100_000, MILLION, 4_000_000],
    cases: () => [
      ...BACKENDS.map((backend) => ours(backend, 'wave')),
      ...BACKENDS.map((backend) => ours(backend, 'wave', 'triangles', { triangles: true })),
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
        ours(backend, 'flow', 'noise', { noisePerBlock: true }),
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
      'two pixels a block, and models a triangle for every ten blocks. The longest task may read 4 ms high.',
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
