// Computes the direction of the light, and the size and position of the shadow map.
import { PATCH, TILE } from 'virtual:shaders/layout';
import type { Rect } from '../util/geometry.js';
import { clamp, radians, smoothstep } from '../util/math.js';
import { type Framing, place } from './camera.js';
import type { Formation } from './formation.js';
import { isSolid, type Look } from './shot.js';

/**
 * The shadow map aims for this many texels along a block's edge. The limits on a texel's size are shares of the
 * picture's longer side.
 */
const TEXELS_A_CELL = 3;
const [FINEST_TEXEL, COARSEST_TEXEL] = [1 / 240, 1 / 120];
/** No shadow falls farther from the box than this share of the picture's longer side. */
const MAX_MARGIN = 0.25;
/** Where blocks may go anywhere, the map covers the canvas, with this many texels along the longer side of that. */
const PAGE_TEXELS = 320;
/** Shadows fade near the edge of the map, so it is then this many times as large as the canvas. */
const PAGE_ROOM = 1.1;
/** How far a shadow lies from what casts it, for each unit of height. */
const SHADOW_SLOPE = 0.55;
/** A model is lit from higher up than a picture, by this many radians. */
const MODEL_LIGHT_PITCH = 0.4;

/** A model casts so much shadow on itself that it would look dull, so its shadows are weakened by this factor. */
const MODEL_SHADOW = 0.6;

/** Between these numbers of cells along the picture's longer side, loose blocks come to be lit like sand. */
const [CUBE_CELLS, SAND_CELLS] = [80, 200];
/** The shadows of many small blocks join into a grey smear, so those of sand are weakened by this factor. */
const SAND_SHADOW = 0.25;
/** Those of a whole picture that falls would join into a haze on the page. */
const FALL_SHADOW = 0.55;

/** The size of the shadow map in texels, and the place of its middle in the scene. */
export interface ShadowMap extends Rect {
  /** The size of one texel, as a share of the picture's longer side. */
  texel: number;
  /** One block casts the shadow for a square of blocks with this many to a side. */
  casterCells: number;
}

export function shadowMapFor(formation: Formation, look: Look, framing: Framing, maxSide: number): ShadowMap {
  const [cell] = place(formation, framing).cell;
  const { canvas, bleed = Infinity, zoom } = framing;
  // A model's shadow falls on the floor under it, and not on the page.
  const coversCanvas = bleed === Infinity && !formation.samples;
  const margin = Math.min(bleed / zoom, MAX_MARGIN);
  const sides = (['width', 'height'] as const).map((side) =>
    coversCanvas ? (canvas[side] / zoom) * PAGE_ROOM : Math.min(framing[side] / zoom, 2) + 2 * margin,
  );
  const longer = Math.max(...sides);
  const wanted = coversCanvas
    ? longer / PAGE_TEXELS
    : clamp(cell / TEXELS_A_CELL, FINEST_TEXEL, COARSEST_TEXEL);
  const texel = Math.max(wanted * (look.hasSoftShadows ? 1 : 2), longer / (maxSide - PATCH));
  // The map moves by whole texels, so that shadows don't shimmer while the page scrolls.
  const [x, y] = [
    canvas.x + (canvas.width - framing.width) / 2,
    (framing.height - canvas.height) / 2 - canvas.y,
  ].map((pixels) => (coversCanvas ? Math.round(pixels / zoom / texel) * texel : 0));
  const [width, height] = sides.map((side) => Math.ceil(side / texel / PATCH) * PATCH);
  const casterCells = clamp(2 ** Math.round(Math.log2((1.8 * texel) / cell)), 1, TILE);
  return { x, y, width, height, texel, casterCells };
}

export interface View {
  pitch: number;
  yaw: number;
  /** From 0 for a picture to 1 for a model. */
  modelShare: number;
  /** How far the page lies behind the picture. */
  pageDepth: number;
}

export function turned(pitch: number, yaw = 0): DOMMatrix {
  return new DOMMatrix().rotateSelf(pitch / radians(1), 0, 0).rotateSelf(0, yaw / radians(1), 0);
}

/** Turns a direction, and gives it a length of 1. */
function seen(direction: number[], rotation: DOMMatrix): number[] {
  const { x, y, z } = rotation.transformPoint(new DOMPoint(...direction));
  return [x, y, z].map((part) => part / Math.hypot(x, y, z));
}

/**
 * Returns the uniforms for the light and the view. When the view turns, a picture's light turns with it, and a model's
 * light stays in place.
 */
export function lightUniforms(
  formation: Formation,
  look: Look,
  framing: Framing,
  view: View,
  map: ShadowMap,
  isSimulated: boolean,
): Record<string, number | boolean | ArrayLike<number>> {
  const { pitch, yaw, modelShare, pageDepth } = view;
  const side = [Math.cos(look.lightAngle), Math.sin(look.lightAngle)];
  const sceneRotation = turned(pitch, yaw * (1 - modelShare));
  const lightRotation = sceneRotation.multiply(turned(-MODEL_LIGHT_PITCH * modelShare));

  // Shadows fall on the page behind a picture, and on the floor under a model.
  const isFloor = modelShare > 0.5;
  const [wide, deep] = [map.width * map.texel, map.height * map.texel];
  const [x, y] = side.map((part) => part * SHADOW_SLOPE);
  const { reach, cell } = place(formation, framing);
  const floor = reach[1];
  const sand = isFloor || isSolid(look) ? 0 : smoothstep(CUBE_CELLS, SAND_CELLS, 1 / cell[0]);
  const ray = isFloor ? [0.6 * x, 1, 0.6 * y] : [x, y, 1];
  const down = isFloor ? [0, 0, deep] : [0, -deep, 0];
  const corner = isFloor ? [-wide / 2, -floor, -deep / 2] : [map.x - wide / 2, map.y + deep / 2, -pageDepth];
  const fromShadowMap = sceneRotation.multiply(
    new DOMMatrix([wide, 0, 0, 0, ...down, 0, ...ray, 0, ...corner, 1]),
  );
  return {
    view: turned(pitch, yaw).toFloat32Array(),
    fromShadowMap: fromShadowMap.toFloat32Array(),
    toShadowMap: fromShadowMap.inverse().toFloat32Array(),
    front: seen([0, 0, 1], lightRotation),
    toward: seen([...side, 0], lightRotation),
    lightRay: seen(ray, sceneRotation),
    lightSide: side,
    bevel: look.bevel,
    gloss: look.gloss,
    // Halfway through a change between a picture and a model, shadows jump from the page to the floor. They fade out
    // there to hide the jump.
    shadow:
      look.shadow *
      Math.abs(1 - 2 * modelShare) *
      (isFloor ? MODEL_SHADOW : 1 + (SAND_SHADOW - 1) * sand) *
      (isSimulated ? FALL_SHADOW : 1),
    // Grains that pour over the page need their dark faces, or they would look like flat dots.
    sand: isSimulated ? 0 : sand,
    castsAtRest: look.castsAtRest,
    shadowMapSize: [map.width, map.height],
    shadowTexel: map.texel,
    casterCells: map.casterCells,
  };
}
