import { UNIFORM_FLOATS, UNIFORM_OFFSETS } from 'virtual:shaders/layout';

let lastVersion = 0;

/** The `Frame` struct of frame.wgsl. */
export class Uniforms {
  readonly data = new Float32Array(UNIFORM_FLOATS);
  /**
   * This changes whenever the data does, and is unique among all instances. A back end compares it to skip an upload.
   */
  version = ++lastVersion;

  /** Writes members by name. An array that is longer than its member also fills the members that follow. */
  set(values: Record<string, number | boolean | ArrayLike<number>>): void {
    for (const name in values) {
      const value = values[name];
      if (typeof value === 'object') this.setList(name, value);
      else this.#write(UNIFORM_OFFSETS[name], +value);
    }
  }

  /** Writes an array into a member, starting `skipped` floats after the member's start. */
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
