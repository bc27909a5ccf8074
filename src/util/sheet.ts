/**
 * A style sheet of a shadow root whose rules can change. Unlike a style attribute, it passes any Content Security
 * Policy, and its rules for the host yield to the page's own CSS.
 */
export class Sheet {
  readonly #root: ShadowRoot;
  #sheet?: CSSStyleSheet;
  #rules = '';

  constructor(root: ShadowRoot) {
    this.#root = root;
  }

  /** Returns whether the rules have changed. */
  set(rules: string): boolean {
    const { adoptedStyleSheets, ownerDocument } = this.#root;
    // A move to another document drops the sheets that were made in the last one.
    if (!adoptedStyleSheets.includes(this.#sheet!) && ownerDocument.defaultView) {
      adoptedStyleSheets.push((this.#sheet = new ownerDocument.defaultView.CSSStyleSheet()));
      this.#rules = '';
    }
    if (rules === this.#rules) return false;
    this.#sheet?.replaceSync((this.#rules = rules));
    return true;
  }
}

/** Runs `measure` with some more rules in a shadow root. They are gone again before the browser paints. */
export function withRules<T>(root: ShadowRoot, rules: string, measure: () => T): T {
  const count = root.adoptedStyleSheets.length;
  new Sheet(root).set(rules);
  const result = measure();
  root.adoptedStyleSheets.splice(count);
  return result;
}
