import { Overrides, PAINT, withoutOverrides } from '../../util/overrides.js';

/** White words on a dark strip can be read over any picture. */
const STRIP = {
  position: 'absolute',
  left: '0',
  right: '0',
  bottom: '0',
  margin: '0',
  // The sides leave room for the pause button.
  padding: '0.8em 52px',
  color: '#fff',
  backgroundColor: 'rgb(0 0 0 / 0.6)',
};

/** Lays each caption over the foot of its slide. One that the page has positioned keeps the page's own styles. */
export class Captions {
  readonly #overrides = new Overrides(PAINT);

  update(captions: Element[]): void {
    const unplaced = captions.filter((caption) =>
      withoutOverrides(caption, () => getComputedStyle(caption).position === 'static'),
    );
    this.#overrides.set(new Map(unplaced.map((caption) => [caption, STRIP])));
  }
}
