// The blocks of `transfer()`: where they are at each moment, and which effect moves them.
import type { Mapping } from '../../core/formation.js';
import { FULL_QUALITY, type Quality } from '../../core/governor.js';
import { pairedMapping } from '../../core/pairing.js';
import type { RunningEffect } from '../../core/shot.js';
import { SWEEPS } from '../../effects/effect.js';
import { inLengths } from '../../effects/lengths.js';
import type { Definition } from '../../effects/registry.js';
import { ActiveEffect } from '../../playback/active-effect.js';
import { ease } from '../../playback/ease.js';
import type { Chunk } from '../../util/chunk.js';
import type { Rect } from '../../util/geometry.js';
import { areaOf, intersection, middleOf, union } from '../../util/rects.js';
import { clamp, smoothstep } from '../../util/math.js';
import { isFixed } from '../../util/top-layer.js';
import { backWithPaper, cut, merged } from './cells.js';
import { type Cover, placeAt } from './cover.js';
import { flightEffect } from './flight-effect.js';
import { Axis, blockSideFor } from './grids.js';
import { changeInPlace } from './in-place.js';
import { type FlightOptions, secondsOf } from './options.js';
import type { FlightFrame, Painter } from './painter.js';
import { arcFor, bowOf, boxAt } from './path.js';
import type { Picture, Show } from './types.js';
import { snappedRect, tracker, viewport } from './view.js';

/** Pictures that share more than this of the area that they cover together change in place. */
const IN_PLACE_OVERLAP = 0.6;
/** Blocks that are absorbed gather in a square of about the target's shorter side, within these limits. */
const [SMALLEST_INLET, LARGEST_INLET] = [32, 64];

/** All that is made of the two pictures. It is replaced when one of them is. */
interface Route {
  /** Where each end is now. */
  ends: (() => Rect)[];
  /** Without one, blocks fly in our own way. */
  effect?: Definition;
  /** By the level of each axis. With an effect there is one mapping, and there are no axes. */
  mappings: Mapping[][];
  axes?: Axis[];
  still?: HTMLCanvasElement;
  arc: number;
  isOnPaper: boolean;
}

export class Flight implements Show {
  readonly seconds: number;
  readonly isGoverned: boolean;
  from?: Picture;
  to?: Picture;
  readonly #painter: Painter;
  readonly #cover: Cover;
  readonly #options: FlightOptions;
  readonly #target: HTMLElement;
  /** The page has changed since the first picture was taken, so that has no element to follow. */
  readonly #hasPageChanged: boolean;
  #route!: Route;

  constructor(
    painter: Painter,
    cover: Cover,
    options: FlightOptions,
    target: HTMLElement,
    hasPageChanged: boolean,
  ) {
    [this.#painter, this.#cover, this.#options] = [painter, cover, options];
    [this.#target, this.#hasPageChanged] = [target, hasPageChanged];
    this.seconds = secondsOf(options.settings);
    this.isGoverned = options.settings.quality === 'auto';
  }

  /** Makes the blocks, and compiles their shaders. Without a picture of the target, they keep the first one all the way. */
  async load(from: Picture, to: Picture | undefined, signal: AbortSignal): Promise<void> {
    const { keeps, settings } = this.#options;
    const overlap = to && areaOf(intersection(from.rect, to.rect)) / areaOf(union(from.rect, to.rect));
    const isInPlace =
      to && !keeps && (overlap! > IN_PLACE_OVERLAP || (overlap && from.element === to.element));
    const route = await (isInPlace
      ? this.#routeInPlace(from, to, signal)
      : this.#routeAcross(from, to, signal));
    await (route.effect?.code as Partial<Chunk<unknown>> | undefined)?.load?.();
    signal.throwIfAborted();
    await this.#painter.prepare(this.#frameAt(route, ease(settings.easing, 0.5)), FULL_QUALITY);
    [this.from, this.to, this.#route] = [from, to, route];
  }

  draw(progress: number, isVisible: boolean, quality: Quality): void {
    const [route, painter] = [this.#route, this.#painter];
    painter.onErased = () => this.draw(progress, isVisible, quality);
    if (!isVisible) return this.#cover.set([], true);
    const frame = this.#frameAt(route, ease(this.#options.settings.easing, progress));
    const canvas = painter.draw(frame, quality);
    canvas.style.cssText = '';
    placeAt(canvas, viewport());
    if (route.still) placeAt(route.still, frame.box);
    const nearer = progress < 0.5 && !route.still ? this.from!.element : this.#target;
    this.#cover.set(route.still ? [route.still, canvas] : [canvas], isFixed(nearer));
  }

  async #routeInPlace(from: Picture, to: Picture, signal: AbortSignal): Promise<Route> {
    const { settings, flip, effect = flip } = this.#options;
    const { rect, cells, still } = await changeInPlace(from, to, settings.grid, signal);
    const end = tracker({ ...to, isPart: true }, rect);
    return {
      ends: [end, end],
      effect,
      mappings: [[await mappingFor(cells, effect, signal)]],
      still,
      arc: 0,
      isOnPaper: !!(from.paper ?? to.paper),
    };
  }

  async #routeAcross(from: Picture, to: Picture | undefined, signal: AbortSignal): Promise<Route> {
    const { settings, effect, arc } = this.#options;
    const ends = [
      this.#hasPageChanged ? () => from.rect : tracker(from, from.rect),
      to ? tracker(to, to.rect) : this.#bareTarget(),
    ];
    const rects = ends.map((end) => end());
    const larger = areaOf(rects[0]) > areaOf(rects[1]) ? rects[0] : rects[1];
    const sides = rects.map((rect) => blockSideFor(settings.grid === 'auto' ? rect : larger, settings.grid));
    const axes = (['width', 'height'] as const).map(
      (side) =>
        new Axis(
          rects.map((rect) => rect[side]),
          sides,
        ),
    );
    const [columns, rows] = axes.map(({ counts }) => counts.at(-1)!);
    const finest = [];
    for (const picture of to ? [from, to] : [from]) {
      finest.push(await cut(picture, { columns, rows }, signal));
      backWithPaper(finest.at(-1)!, picture);
    }
    const cells = [finest[0], finest.at(-1)!];
    const shared = { ends, arc: arcFor(rects[0], rects[1], arc), isOnPaper: !!(from.paper ?? to?.paper) };
    if (effect) return { ...shared, effect, mappings: [[await mappingFor(cells, effect, signal)]] };
    const mappingAt = (columns: number, rows: number): Promise<Mapping> =>
      mappingFor(
        cells.map((each) => merged(each, { columns, rows })),
        undefined,
        signal,
      );
    const mappings = await Promise.all(
      axes[0].counts.map((columns) => Promise.all(axes[1].counts.map((rows) => mappingAt(columns, rows)))),
    );
    return { ...shared, axes, mappings };
  }

  /** Follows a target that has no picture: one that absorbs the blocks, or whose own has not loaded yet. */
  #bareTarget(): () => Rect {
    const { absorbs, effect } = this.#options;
    let last!: Rect;
    return () => {
      if (last && !this.#target.getClientRects().length) return last;
      const box = this.#target.getBoundingClientRect();
      // Only our own flight shrinks each block as it arrives. With an effect, the whole picture shrinks to a point.
      const side = effect ? 0 : clamp(Math.min(box.width, box.height), SMALLEST_INLET, LARGEST_INLET);
      const [width, height] = (absorbs ? [side, side] : [box.width, box.height]).map((each) =>
        Math.max(each, 2),
      );
      const { x, y } = middleOf(box);
      return (last = snappedRect({ x: x - width / 2, y: y - height / 2, width, height }));
    };
  }

  #frameAt({ ends, effect, mappings, axes, arc, isOnPaper }: Route, progress: number): FlightFrame {
    const { absorbs, settings } = this.#options;
    const [from, to] = ends.map((end) => end());
    const share = settings.easing === 'auto' ? smoothstep(0, 1, progress) : progress;
    const bow = bowOf(from, to, arc);
    const box = boxAt(from, to, bow, share);
    const frame = { box, change: progress, isOnPaper };
    if (!axes) return { ...frame, mapping: mappings[0][0], effect: this.#running(effect!, progress, box) };
    const [across, down] = axes.map((axis) => axis.at(share));
    const parted = [across.parted, down.parted];
    return {
      ...frame,
      mapping: mappings[across.level][down.level],
      effect: flightEffect({ progress, from, to, bow, box, parted, absorbs }),
    };
  }

  #running(effect: Definition, progress: number, { width, height }: Rect): RunningEffect {
    const { settings } = this.#options;
    const active = new ActiveEffect(effect);
    const longerSide = Math.max(width, height);
    const own = effect.bound.map((each) => [
      each.property,
      inLengths(Reflect.get(settings, each.property), each, longerSide),
    ]);
    active.configure(Object.fromEntries(own));
    const context = { height: height / longerSide, reach: 0, presses: [], element: settings };
    return {
      effect,
      isRunning: true,
      values: active.uniforms({ progress, sweep: SWEEPS.indexOf(settings.sweep) }, context),
    };
  }
}

/** Both pictures have the same grid, so each cell becomes the one at the same place. One that stays the same must travel too. */
async function mappingFor(
  cells: Mapping['formations'],
  effect: Definition | undefined,
  signal: AbortSignal,
): Promise<Mapping> {
  const mapping = await pairedMapping(cells, effect?.pairing === 'layers' ? 'layers' : 'cells', signal);
  return { ...mapping, changed: undefined };
}
