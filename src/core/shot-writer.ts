// Writes the description of a frame into the uniforms that shaders/library/frame.wgsl declares.
import { EFFECT_FLOATS, MAX_EFFECTS, MAX_POINTERS } from 'virtual:shaders/layout';
import { contained } from '../util/geometry.js';
import { smoothstep, wrap } from '../util/math.js';
import { memo } from '../util/memo.js';
import { type Framing, LATTICE_VIEW, place, detailLayoutFor, type SharpBox } from './camera.js';
import { EffectData } from './effect-data.js';
import type { Mapping, Formation } from './formation.js';
import { lightUniforms, type ShadowMap, type View } from './lighting.js';
import { formationsOf, isSolid, type Look, type RunningEffect, type Shot } from './shot.js';
import { Uniforms } from './uniforms.js';

const NO_KEY = [0, 0, 0, -1];
/** The shaders have room for this many seeds. */
const SEEDS = 2 ** 22;
/** Six time constants bring a block on a spring within 2% of home. */
const RETURN_TIME_CONSTANTS = 6;
/** Scaling and compression smear an edge over about this many of a picture's pixels. */
const SMEAR_PIXELS = 1.5;

/** A picture with thickness floats this far off the page, as a share of its longer side, so that its shadow shows. */
const SLAB_CLEARANCE = 0.02;

/** With up to 180 cells along the picture's longer side, blocks look like cubes. From 350 on, they look like sand. */
const [COARSE_CELLS, FINE_CELLS] = [180, 350];

/** Returns the members of the WGSL struct `Source`, in their order. */
function sourceStruct(formation: Formation, framing: Framing, sharpBox: SharpBox): number[] {
  const { columns, rows, aspect, key = NO_KEY, detail, samples, heights } = formation;
  const { reach, cell, modelScale } = place(formation, framing);
  const [layout, picture] = [detailLayoutFor(formation, sharpBox, false), contained(sharpBox, aspect)];
  const span = detail ? [picture.width / layout.width, picture.height / layout.height] : [0, 0];
  const smear = SMEAR_PIXELS * Math.max(picture.width / (detail?.width ?? Infinity), 1);
  const smears = [smear / layout.width, smear / layout.height];
  return [
    columns,
    rows,
    ...reach,
    ...cell,
    modelScale,
    ...key,
    ...span,
    ...smears,
    +!!samples?.isLattice,
    +!!heights,
  ];
}

/** Most of a shot is as it was in the last frame, so each part is written only when its inputs have changed. */
export class ShotWriter {
  readonly uniforms = new Uniforms();
  readonly data = new EffectData();

  write({ action, look, framing, sharpBox, simulated }: Shot, map: ShadowMap): void {
    const { uniforms } = this;
    const { mapping, change, trails, effects } = action;
    const [here, next] = formationsOf(action);
    const shareOf = (isHere: unknown, isNext: unknown): number =>
      +!!isHere * (1 - change) + +!!isNext * change;
    const latticeShare = shareOf(here.samples?.isLattice, next.samples?.isLattice);
    const solidity = isSolid(look) ? 1 : action.slab;
    const view = this.#viewOf(
      action.pitch + LATTICE_VIEW.pitch * latticeShare,
      action.yaw + LATTICE_VIEW.yaw * latticeShare,
      shareOf(here.samples, next.samples),
      look.castsAtRest ? (place(here, framing).cell[2] * look.thickness + SLAB_CLEARANCE) * solidity : 0,
    );
    this.#writeLayout(mapping, here, next, look, framing, sharpBox);
    this.#writeLight(change < 0.5 ? here : next, look, framing, view, map, !!simulated);
    uniforms.set({
      pointerCount: Math.min(trails.length, MAX_POINTERS),
      zoom: framing.zoom * action.magnification,
      spin: action.spin,
      solidity,
      change,
      ownEasing: action.hasOwnEasing,
      returnRate: RETURN_TIME_CONSTANTS / action.returnSeconds,
      chaos: action.chaos,
      fieldSize: typeof action.field === 'number' ? action.field : 0,
    });
    trails.slice(0, MAX_POINTERS).forEach((trail, at) => uniforms.setList('pointers', trail, at * 4));
    this.#writeEffects(effects.slice(0, MAX_EFFECTS));
  }

  #writeEffects(effects: RunningEffect[]): void {
    const arrays = effects.flatMap(({ values }) => values.filter((value) => typeof value !== 'number'));
    const places = this.data.pack(arrays);
    effects.forEach(({ isRunning, values }, at) => {
      const floats = values.map((value) => (typeof value === 'number' ? value : places.shift()!));
      this.uniforms.setList('effects', [+isRunning, ...floats], at * EFFECT_FLOATS);
    });
  }

  readonly #viewOf = memo((pitch: number, yaw: number, modelShare: number, pageDepth: number): View => ({
    pitch,
    yaw,
    modelShare,
    pageDepth,
  }));

  readonly #writeLight = memo((...inputs: Parameters<typeof lightUniforms>) =>
    this.uniforms.set(lightUniforms(...inputs)),
  );

  readonly #writeLayout = memo(
    (
      mapping: Mapping,
      here: Formation,
      next: Formation,
      look: Look,
      framing: Framing,
      sharpBox: SharpBox,
    ) => {
      const { width, height, canvas, bleed = 0, eye } = framing;
      this.uniforms.set({
        hereGrid: sourceStruct(here, framing, sharpBox),
        nextGrid: sourceStruct(next, framing, sharpBox),
        slots: [mapping.columns, mapping.rows],
        changed: mapping.changed ?? [0, 0, 1, 1],
        keepsSame: !!mapping.changed,
        canvas: [canvas.width, canvas.height],
        box: [width, height],
        middle: [width / 2 - canvas.x, height / 2 - canvas.y],
        bleed,
        eye: [0, 0, eye],
        seed: wrap(Math.trunc(look.seed) + Math.round((look.seed % 1) * SEEDS), SEEDS),
        fillAngle: look.fillAngle,
        gap: look.gap,
        depth: look.depth,
        thickness: look.thickness,
        fineness: smoothstep(COARSE_CELLS, FINE_CELLS, 1 / place(here, framing).cell[0]),
      });
    },
  );
}
