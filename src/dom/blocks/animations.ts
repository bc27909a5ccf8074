import { selfAndAncestors } from '../../util/tree.js';

/**
 * A page that has just changed may only have begun to fade in, or to change colour. The blocks take the place of those
 * animations, and must land on what they would have ended with.
 */
export function finishAnimations(target: Element): void {
  const inherited = selfAndAncestors(target)
    .flatMap((box) => box.getAnimations())
    .filter((animation) => /color/.test((animation as CSSTransition).transitionProperty));
  for (const animation of [...inherited, ...target.getAnimations({ subtree: true })]) {
    const isFromCss = 'transitionProperty' in animation || 'animationName' in animation;
    const isBackdrop = (animation.effect as KeyframeEffect).pseudoElement === '::backdrop';
    const isTimed = animation.timeline === document.timeline;
    if (isFromCss && !isBackdrop && isTimed && animation.effect!.getComputedTiming().endTime !== Infinity)
      animation.finish();
  }
}
