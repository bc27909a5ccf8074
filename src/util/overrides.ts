// Styles the page's own elements through finished animations, which leave no trace in their attributes.

/** Overrides with this id change how an element is painted, and are lifted while its own CSS is read. */
export const PAINT = 'pixel-blocks-paint';
export const LAYOUT = 'pixel-blocks-layout';

/** The style lasts until the animation is cancelled. */
export function override(
  element: Element,
  style: Keyframe,
  options: KeyframeAnimationOptions = {},
): Animation {
  const animation = element.animate([style, style], { id: LAYOUT, fill: 'forwards', ...options });
  // The browser would otherwise drop it once a later animation has set the same properties.
  animation.persist();
  return animation;
}

/** Runs `read` while the element is painted as the page's CSS alone has it. */
export function withoutOverrides<T>(element: Element, read: () => T): T {
  const lifted = element.getAnimations().filter(({ id }) => id === PAINT);
  for (const animation of lifted) animation.cancel();
  const result = read();
  for (const animation of lifted) animation.finish();
  return result;
}

/** A set of overrides that is kept in step with what is wanted. */
export class Overrides {
  readonly #id: string;
  readonly #applied = new Map<Element, { text: string; animation: Animation }>();

  constructor(id: typeof PAINT | typeof LAYOUT) {
    this.#id = id;
  }

  /** Elements that are not in `wanted` get their own styles back. */
  set(wanted: Map<Element, Keyframe>): void {
    for (const [element, { text, animation }] of this.#applied) {
      // The page may have cancelled it, together with its own animations.
      if (text === JSON.stringify(wanted.get(element)) && animation.playState !== 'idle') continue;
      animation.cancel();
      this.#applied.delete(element);
    }
    for (const [element, style] of wanted) {
      if (this.#applied.has(element)) continue;
      this.#applied.set(element, {
        text: JSON.stringify(style),
        animation: override(element, style, { id: this.#id }),
      });
    }
  }
}
