import type { ReactiveElement } from 'lit';

/**
 * Holds the shadow tree's style sheet. Its rules for the host follow the attributes, which static styles can't,
 * and unlike a style attribute, a sheet passes any CSP and yields to the page's own CSS.
 */
export class SheetController {
  readonly #host: ReactiveElement;
  #sheet?: CSSStyleSheet;
  #rules = '';

  constructor(host: ReactiveElement) {
    this.#host = host;
  }

  update(rules: string): void {
    const { shadowRoot, ownerDocument } = this.#host;
    const sheets = shadowRoot!.adoptedStyleSheets;
    // A move to another document drops the sheets of the last.
    if (!sheets.includes(this.#sheet!) && ownerDocument.defaultView) {
      sheets.unshift((this.#sheet = new ownerDocument.defaultView.CSSStyleSheet()));
      this.#rules = '';
    }
    if (rules !== this.#rules) this.#sheet?.replaceSync((this.#rules = rules));
  }

  /** Runs `measure` with more rules, which no one gets to see. */
  with<T>(more: string, measure: () => T): T {
    const rules = this.#rules;
    this.update(rules + more);
    const result = measure();
    this.update(rules);
    return result;
  }
}
