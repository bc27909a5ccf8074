// Finds the text nodes of an element, and which of them can be seen. Nothing here paints.
import { withoutOverrides } from '../../util/overrides.js';
import { selfAndAncestors } from '../../util/tree.js';

/** Pages hide words with offsets such as -999px and -999em, toward the top or the start of the line. */
const BEFORE_SCREEN_PIXELS = 900;
/** Toward the end of the line, a box may lie a whole screen's width along and still be seen. */
const BEYOND_SCREEN_PIXELS = 9000;

function textNodesOf(root: Element): Text[] {
  const walker = root.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  return nodes.filter((node) => !node.parentElement!.closest('script, style, noscript'));
}

/** The text nodes without those for screen readers only. */
export function shownTextNodesOf(root: Element): Text[] {
  return textNodesOf(root).filter((node) => !isScreenReaderOnly(node.parentElement!, root));
}

/** Whether the element, or an ancestor below `root`, has one of the styles that hide its words from sight alone. */
export function isScreenReaderOnly(element: Element, root: Element): boolean {
  for (let box: Element | null = element; box && box !== root; box = box.parentElement) {
    const style = getComputedStyle(box);
    if (hidesBox(style) || indentsOutOfSight(style)) return true;
  }
  return false;
}

/** Whether a style hides the whole of its element, with the background and any picture. */
export function hidesBox(style: CSSStyleDeclaration): boolean {
  if (style.display === 'contents') return false;
  return style.opacity === '0' || isClippedAway(style) || isTiny(style) || isOffScreen(style);
}

/** An icon's label is often hidden this way, which leaves the box itself in sight. */
function indentsOutOfSight({ display, textIndent, overflow }: CSSStyleDeclaration): boolean {
  if (display === 'inline' || display === 'contents') return false;
  return parseFloat(textIndent) <= -BEFORE_SCREEN_PIXELS || (textIndent === '100%' && overflow === 'hidden');
}

function isClippedAway({ clip, clipPath, position }: CSSStyleDeclaration): boolean {
  const [top, right, bottom, left] = clip.slice('rect('.length).split(',').map(parseFloat);
  // The `clip` property has no effect on a box in the flow.
  if (/absolute|fixed/.test(position) && (right - left <= 1 || bottom - top <= 1)) return true;
  return /^(inset\(([5-9]\d|100)%\)|circle\(0(px|%)[ )]|polygon\((0px 0px(, )?)+\))/.test(clipPath);
}

/** The width and height of an inline box are `auto` or have no effect. */
function isTiny({ display, overflow, width, height }: CSSStyleDeclaration): boolean {
  return (
    display !== 'inline' && overflow !== 'visible' && [width, height].some((side) => parseFloat(side) <= 1)
  );
}

function isOffScreen(style: CSSStyleDeclaration): boolean {
  const { position, display, direction, left, right, top, transform, marginInlineStart } = style;
  const isPositioned = position !== 'static';
  if (isPositioned && Math.abs(parseFloat(left)) >= BEYOND_SCREEN_PIXELS) return true;
  const insets = isPositioned ? [direction === 'rtl' ? right : left, top] : [];
  // The last two numbers of `matrix()` are its translation.
  const translation =
    display !== 'inline' && transform.startsWith('matrix(') ? transform.split(',').slice(4) : [];
  return [marginInlineStart, ...insets, ...translation].some(
    (offset) => parseFloat(offset) <= -BEFORE_SCREEN_PIXELS,
  );
}

/** The nearest background with `background-clip: text`, as CSS declarations, and the element that has it. */
export function clippedBackgroundOf(element: Element): { owner: Element; css: string } | undefined {
  for (const owner of selfAndAncestors(element)) {
    const style = getComputedStyle(owner);
    if (!style.backgroundClip.includes('text')) continue;
    const parts = ['color', 'image', 'size', 'position', 'repeat'];
    const read = (part: string): string =>
      `background-${part}:${style.getPropertyValue(`background-${part}`)}`;
    return { owner, css: withoutOverrides(owner, () => parts.map(read).join(';')) };
  }
}
