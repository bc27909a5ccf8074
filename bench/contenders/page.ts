// Elements as a page has them: with default settings, and a photo from a URL.
import type { PixelBlocks } from 'pixel-blocks';
import lakeUrl from '../../demo/public/art/lake.jpg?url';
import { PAGE_LEAD_IN_SECONDS, pagePointerAt } from '../page-motion.js';
import { FRAME_SECONDS, type Stage } from '../stage.js';
import type { Contender, Layout, PageSpec } from '../types.js';
import { blocksContender, createElement, loadScript, STEPPED, whenDrawn } from './element.js';

export { lakeUrl };

const LEAD_IN_STEP_SECONDS = 0.125;

export function addToPage(layout: Layout, attributes: Record<string, string>): PixelBlocks {
  const { width, height, pixelRatio } = layout;
  if (Math.abs(devicePixelRatio - pixelRatio) > 0.001)
    throw new Error(`The pixel ratio is ${devicePixelRatio}, not ${pixelRatio}.`);
  const element = createElement({ width, height, ...layout.attributes, ...attributes });
  return document.body.appendChild(element);
}

/** The box in device pixels, and the grid that the element chose. */
export function stageOf({ stats: { columns, rows } }: PixelBlocks, layout: Layout): Stage {
  const { width, height, pixelRatio } = layout;
  return { width: width * pixelRatio, height: height * pixelRatio, columns, rows };
}

/** The first element moves, and any others stay still. */
export async function page({ layout, backend, effect, script }: PageSpec): Promise<Contender> {
  await loadScript(script);
  const elements = Array.from({ length: layout.elements ?? 1 }, () =>
    addToPage(layout, { src: lakeUrl, backend, effect, ...STEPPED }),
  );
  await Promise.all(elements.map(whenDrawn));

  const [element] = elements;
  function move(seconds: number): void {
    if (effect === 'magnet') element.pointers = [pagePointerAt(seconds)];
  }
  for (let seconds = -PAGE_LEAD_IN_SECONDS; seconds < 0; seconds += LEAD_IN_STEP_SECONDS) {
    move(seconds + LEAD_IN_STEP_SECONDS);
    await element.advance(LEAD_IN_STEP_SECONDS);
  }
  return blocksContender(element, stageOf(element, layout), FRAME_SECONDS, move);
}
