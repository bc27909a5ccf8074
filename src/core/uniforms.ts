import { UNIFORM_FLOATS, UNIFORM_OFFSETS } from 'virtual:shaders/layout';

let lastVersion = 0;

/** The `Frame` struct of frame.wgsl. */
export class Uniforms {
  readonly data = new Float32Array(UNIFORM_FLOATS);
  /** It changes with the data, and no other `Uniforms` has the same, so a back end can tell what it holds. */
  version = ++lastVersion;

  /** Writes members by name. A list may run on over the members that follow. */
  set(values: Record<string, number | boolean | ArrayLike<number>>): void {
    for (const name in values) {
      const value = values[name];
      if (typeof value === 'object') this.setList(name, value);
      else this.#write(UNIFORM_OFFSETS[name], +value);
    }
  }

  /** Writes from this many floats into a member. */
  setList(name: string, values: ArrayLike<number>, skipped = 0): void {
    const start = UNIFORM_OFFSETS[name] + skipped;
    for (let at = 0; at < values.length; at++) this.#write(start + at, values[at]);
  }

  #write(at: number, value: number): void {
    if (this.data[at] === Math.fround(value)) return;
    this.data[at] = value;
    this.version = ++lastVersion;
  }
}
