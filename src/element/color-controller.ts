import { warn } from '../util/failure.js';

/** Only these can mean something else in one element than in another. */
const NEEDS_PAGE = /var\(|currentcolor|light-dark\(|inherit/i;
const UNRESOLVED = 'rgba(0, 0, 0, 0)';

/**
 * Resolves colours such as `var(--brand)`, which a canvas can't, by giving each to an empty element in the shadow
 * tree. The styles give those a brief transition, so that a change of theme is heard of.
 */
export class ColorController {
  readonly #getHolder: () => Element | null;
  #probes = new Map<string, { element: HTMLElement; isReported?: boolean }>();

  constructor(getHolder: () => Element | null) {
    this.#getHolder = getHolder;
  }

  /** Each colour as a canvas can read it. One that the page doesn't define is left out, with a warning. */
  resolve(attribute: string, colors: string[]): string[] {
    const keys = colors.map((color) => `${attribute} ${color}`);
    for (const [key, { element }] of this.#probes) {
      if (!key.startsWith(`${attribute} `) || keys.includes(key)) continue;
      element.remove();
      this.#probes.delete(key);
    }
    return colors.flatMap((color, at) => {
      if (!NEEDS_PAGE.test(color)) return color;
      const probe = this.#probes.get(keys[at]) ?? { element: this.#createProbe(color) };
      this.#probes.set(keys[at], probe);
      // Until its transition ends, it has the colour from before.
      for (const transition of probe.element.getAnimations()) transition.finish();
      const { backgroundColor } = getComputedStyle(probe.element);
      if (backgroundColor !== UNRESOLVED) return backgroundColor || [];
      if (!probe.isReported)
        warn(`${attribute} ignores "${color.slice(0, 80)}", which is no colour on this element.`);
      probe.isReported = true;
      return [];
    });
  }

  #createProbe(color: string): HTMLElement {
    const probe = document.createElement('i');
    probe.style.backgroundColor = color;
    this.#getHolder()?.append(probe);
    return probe;
  }
}
