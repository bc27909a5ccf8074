/** The texture grows in steps of this many numbers, so that an array whose length varies needs no new one each frame. */
const ROOM_STEP = 256;

/** Packs the effects' arrays into one, which shaders/library/data.wgsl reads. It begins with an empty array. */
export class EffectData {
  /** It is unset while no effect has any. */
  numbers?: Float32Array;
  /** This increases whenever the numbers change. */
  version = 0;

  /** Returns the place of each array. */
  pack(arrays: ArrayLike<number>[]): number[] {
    const room = Math.ceil(arrays.reduce((sum, { length }) => sum + length + 1, 1) / ROOM_STEP) * ROOM_STEP;
    if (this.numbers?.length !== room) this.numbers = arrays.length ? new Float32Array(room) : undefined;
    let end = 1;
    return arrays.map((array) => {
      const start = end;
      this.#write(end++, array.length);
      for (let at = 0; at < array.length; at++) this.#write(end++, array[at]);
      return start;
    });
  }

  /** An analyser gives -Infinity for silence, which would make a block's place no number. */
  #write(at: number, given: number): void {
    const value = Math.fround(given);
    const finite = Number.isFinite(value) ? value : 0;
    if (this.numbers![at] === finite) return;
    this.numbers![at] = finite;
    this.version++;
  }
}
