import type { LayoutState } from './state.js';

/** Gives the element its custom state, for `:state()`, and a role if it needs one. */
export function reflectState(
  internals: ElementInternals,
  { settings, page, report: { status } }: LayoutState,
): void {
  // A name that the page gives through ARIA needs a role to go with it. The role `img` would hide what is inside.
  const role = settings.controls || page.picture?.isInteractive ? 'group' : 'img';
  internals.role = page.hasAriaName ? role : null;
  // Chromium before 125 has the set, but throws on a name without dashes.
  if (!CSS.supports('selector(:state(ready))') || internals.states.has(status)) return;
  internals.states.clear();
  internals.states.add(status);
}
