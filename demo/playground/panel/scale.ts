import type { Attribute } from '../state/manifest.js';

export interface Scale {
  min: number;
  max: number;
  step: number;
}

const TIMES_DEFAULT = 4;
const FEWEST_STEPS = 50;

/** For the settings whose default, 0 or a word, says nothing of their size. */
const USEFUL_SPANS: Record<string, [number, number]> = {
  width: [100, 1600],
  height: [100, 1600],
  grid: [8, 400],
  depth: [0, 0.5],
  tilt: [-45, 45],
  'camera-yaw': [-90, 90],
  'camera-pitch': [-60, 60],
  'light-angle': [0, 360],
  seed: [0, 100],
};

/** A slider's scale: the part of the accepted range that is worth dragging through. */
export function scaleOf({ name, range, default: fallback }: Attribute): Scale {
  const reach = Math.abs(Number(fallback)) * TIMES_DEFAULT || Infinity;
  const [from, to] = USEFUL_SPANS[name] ?? [-reach, reach];
  const [low, high] = [Math.max(from, range![0] ?? from), Math.min(to, range![1] ?? to)];
  // Powers of ten keep the values, and so the snippet, short.
  const stepsInOne = 10 ** Math.max(Math.ceil(Math.log10(FEWEST_STEPS / (high - low))), 0);
  return {
    min: Math.ceil(low * stepsInOne) / stepsInOne,
    max: Math.floor(high * stepsInOne) / stepsInOne,
    step: 1 / stepsInOne,
  };
}
