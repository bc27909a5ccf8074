import { UNIFORM_FLOATS, UNIFORM_OFFSETS } from 'virtual:shaders/layout';

/** The `Frame` struct of frame.wgsl. */
export class Uniforms {
  readonly data = new Float32Array(UNIFORM_FLOATS);

  /** Writes members by name. A list may run on over the members that follow. */
  set(values: Record<string, number | boolean | ArrayLike<number>>): void {
    for (const name in values) {
      const value = values[name];
      if (typeof value === 'object') this.data.set(value, UNIFORM_OFFSETS[name]);
      else this.data[UNIFORM_OFFSETS[name]] = Number(value);
    }
  }
}
