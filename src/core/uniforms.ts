import { FEATURE_BITS, UNIFORM_NAMES } from 'virtual:shaders/layout';

const OFFSETS = new Map(UNIFORM_NAMES.map((name, offset) => [name, offset]));

/** The `Frame` struct of frame.wgsl. */
export class Uniforms {
  readonly data = new Float32Array(UNIFORM_NAMES.length);

  /** Writes those values whose names the shaders know. */
  set(values: object): void {
    for (const [name, value] of Object.entries(values)) {
      const offset = OFFSETS.get(name);
      if (offset === undefined) continue;
      if (typeof value === 'object') this.data.set(value, offset);
      else this.data[offset] = value;
    }
  }
}

export function featureBits(names: unknown[]): number {
  return names.reduce<number>((bits, name) => bits | FEATURE_BITS[name as string], 0);
}
