import { warn } from '../util/failure.js';

const UNRESOLVED = 'rgba(0, 0, 0, 0)';

/** Whether a colour can mean something else in one element than in another. */
export function dependsOnPage(color: string): boolean {
  return /var\(|currentcolor|light-dark\(|inherit/i.test(color);
}

/** Resolves colours such as `var(--brand)`, which a canvas can't read. */
export class ColorResolver {
  readonly #reported = new Set<string>();

  /** A colour that the page doesn't define on `element` is left out, with one warning. */
  resolve(attribute: string, colors: string[], element: Element): string[] {
    return colors.flatMap((color) => {
      if (!dependsOnPage(color)) return color;
      const animation = element.animate({ backgroundColor: [color, color] }, { fill: 'forwards' });
      const { backgroundColor } = getComputedStyle(element);
      animation.cancel();
      if (backgroundColor !== UNRESOLVED) return backgroundColor || [];
      const message = `${attribute} ignores "${color.slice(0, 80)}", which is no colour on this element.`;
      if (!this.#reported.has(message)) warn(message);
      this.#reported.add(message);
      return [];
    });
  }
}
