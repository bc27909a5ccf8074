import { nearest, NO_BLOCK, writeOklab } from './oklab.js';

const CACHE_BITS = 16;
/** Each step mixes one more palette colour in. Further steps make no change that shows. */
const BLEND_STEPS = 3;
/** A mix of two very different colours looks noisy, so its score is lowered by this factor. */
const CONTRAST_PENALTY = 0.05;
/** A few cells of a foreign hue look like dirt, so such a colour joins a mix only with a large share. */
const HUE_PENALTY = 0.04;

/**
 * Finds the palette colours that best match a colour, and caches the results. `slotOf` returns the index at which the
 * arrays below hold them.
 */
export class Matcher {
  /** The index of the nearest palette colour. */
  readonly nearest = new Uint16Array(1 << CACHE_BITS);
  /** The best palette colour to mix with the nearest one, and its share of the mix. */
  readonly partner = new Uint16Array(1 << CACHE_BITS);
  readonly partnerShare = new Float32Array(1 << CACHE_BITS);
  /** The closest colour that mixing the palette's colours can make, in OKLab. */
  readonly blend = new Float32Array(3 << CACHE_BITS);

  readonly #points: Float32Array;
  readonly #steps: number;
  readonly #keys = new Int32Array(1 << CACHE_BITS).fill(NO_BLOCK);
  readonly #wanted = new Float32Array(3);
  #share = 0;

  /**
   * `points` is the palette in OKLab. `detail` says which results are needed, as each takes more work than the one
   * before.
   */
  constructor(points: Float32Array, detail: 'nearest' | 'partner' | 'blend') {
    this.#points = points;
    this.#steps = { nearest: 0, partner: 1, blend: BLEND_STEPS }[detail];
  }

  /** Returns the index of the results for a colour 0xRRGGBB. The next call may overwrite them. */
  slotOf(color: number): number {
    const slot = Math.imul(color, 0x9e3779b1) >>> (32 - CACHE_BITS);
    if (this.#keys[slot] !== color) this.#match(color, slot);
    return slot;
  }

  #match(color: number, slot: number): void {
    const { blend } = this;
    const points = this.#points;
    this.#keys[slot] = color;
    writeOklab(color, this.#wanted, 0);
    const first = (this.nearest[slot] = nearest(points, this.#wanted, 0));
    for (let axis = 0; axis < 3; axis++) blend[3 * slot + axis] = points[3 * first + axis];
    for (let step = 0; step < this.#steps; step++) {
      const added = this.#bestAddition(3 * slot);
      if (step === 0) {
        this.partner[slot] = added;
        this.partnerShare[slot] = this.#share;
      }
      if (!this.#share) break;
      for (let axis = 0; axis < 3; axis++) {
        blend[3 * slot + axis] += this.#share * (points[3 * added + axis] - blend[3 * slot + axis]);
      }
    }
  }

  /** Returns the palette colour that brings a mix nearest to the wanted colour, and stores its share in `#share`. */
  #bestAddition(offset: number): number {
    const points = this.#points;
    const lightness = this.blend[offset];
    const redness = this.blend[offset + 1];
    const yellowness = this.blend[offset + 2];
    const lacksLight = this.#wanted[0] - lightness;
    const lacksRed = this.#wanted[1] - redness;
    const lacksYellow = this.#wanted[2] - yellowness;
    let best = 0;
    let mostGain = 0;
    this.#share = 0;
    for (let at = 0; at < points.length; at += 3) {
      const light = points[at] - lightness;
      const red = points[at + 1] - redness;
      const yellow = points[at + 2] - yellowness;
      const toward = light * lacksLight + red * lacksRed + yellow * lacksYellow;
      if (toward <= 0) continue;
      const hueSquared = red * red + yellow * yellow;
      const squared = light * light + hueSquared;
      const share = Math.min(toward / squared, 1);
      const noise = CONTRAST_PENALTY * share * (1 - share) * squared + HUE_PENALTY * hueSquared;
      const gain = share * (2 * toward - share * squared) - noise;
      if (gain <= mostGain) continue;
      mostGain = gain;
      best = at / 3;
      this.#share = share;
    }
    return best;
  }
}
