import { FEATURE_BITS, UNIFORM_FLOATS, UNIFORM_OFFSETS } from 'virtual:shaders/layout';

/** The `Frame` struct of frame.wgsl. */
export class Uniforms {
  readonly data = new Float32Array(UNIFORM_FLOATS);

  /** Writes those values whose names the shaders know. */
  set(values: object): void {
    for (const [name, value] of Object.entries(values)) {
      const offset = UNIFORM_OFFSETS[name];
      if (offset === undefined) continue;
      if (typeof value === 'object') this.data.set(value, offset);
      else this.data[offset] = value;
    }
  }
}

export function featureBits(names: unknown[]): number {
  return names.reduce<number>((bits, name) => bits | FEATURE_BITS[name as string], 0);
}
