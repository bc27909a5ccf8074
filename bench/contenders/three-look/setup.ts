import type { PixelBlocks } from 'pixel-blocks';
import { paintPicture, WAVE, type Stage } from '../../stage.js';
import type { Layout } from '../../types.js';
import { loadScript, STEPPED, whenDrawn } from '../element.js';
import { addToPage, lakeUrl, stageOf } from '../page.js';

type EffectSettings = Record<'waveAmplitude' | 'magnetRadius' | 'magnetReturn', number>;

/** What the element would draw. Lengths are fractions of the picture's width. */
export interface Setup extends Stage, EffectSettings {
  picture: OffscreenCanvas;
  bleed: number;
}

export async function setupOnStage(stage: Stage): Promise<Setup> {
  const picture = (await paintPicture(stage.width)).canvas;
  // Only the wave runs on the stage.
  return { ...stage, picture, bleed: 0, waveAmplitude: WAVE.amplitude, magnetRadius: 1, magnetReturn: 1 };
}

/** Asks an element for its grid and its defaults, so that the peer follows them when they change. */
export async function setupOnPage(layout: Layout): Promise<Setup> {
  await loadScript();
  const element = addToPage(layout, { src: lakeUrl, backend: 'webgl2', ...STEPPED });
  await whenDrawn(element);
  const stage = stageOf(element, layout);
  const { bleed, waveAmplitude, magnetRadius, magnetReturn } = element as PixelBlocks & EffectSettings;
  element.remove();
  const picture = (await paintPicture(stage.width, lakeUrl, stage.height)).canvas;
  return { ...stage, picture, bleed: Number(bleed), waveAmplitude, magnetRadius, magnetReturn };
}
