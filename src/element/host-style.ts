// Writes the shadow tree's style sheet, whose rules for the host follow the attributes and the source.
import type { PageState } from '../page/page-state.js';
import { innerRadii, type Fitting } from '../sources/fitting.js';
import type { Size } from '../util/geometry.js';
import { Sheet } from '../util/sheet.js';
import type { NaturalSize } from './natural-size.js';
import type { Plan } from './plan.js';
import { overImage, overText, styles } from './styles.js';
import { WebKitRatio } from './webkit-ratio.js';

/** A value for `border-radius` that rounds the content box as these corners do. */
export function radiiAsCss(box: Size, corners: Fitting['corners']): string {
  if (!corners) return '0';
  const radii = innerRadii(box, corners);
  return `${radii.map(({ x }) => `${x}px`).join(' ')}/${radii.map(({ y }) => `${y}px`).join(' ')}`;
}

/** The browser cuts a rounded image where its own padding ends, so the poster needs that padding to be cut alike. */
function posterPaddingCss(box: Size, padding: number[], corners: Fitting['corners']): string {
  if (!corners) return '';
  const [top, right, bottom, left] = padding;
  const padded = { width: box.width + left + right, height: box.height + top + bottom };
  const insets = corners.insets.map((inset, side) => inset - padding[side]);
  return `margin:${padding.map((side) => -side).join('px ')}px!important;padding:${padding.join('px ')}px!important;
    border-radius:${radiiAsCss(padded, { ...corners, insets })}`;
}

/** A grid sizes its tracks without a padding in percent, which `fit-content` would then take from the picture. */
function withPercentPadding(natural: NaturalSize, host: Element): NaturalSize {
  // The anchor inherits these lengths as the page wrote them, where the host gives them only in pixels.
  const { paddingLeft, paddingRight, height, maxHeight } = getComputedStyle(
    host.shadowRoot!.querySelector('.anchor')!,
  );
  const followsHeight = natural.aspect && (height !== 'auto' || maxHeight !== 'none');
  if (!`${paddingLeft}${paddingRight}`.includes('%') || followsHeight) return natural;
  const { boxSizing, borderLeftWidth, borderRightWidth } = getComputedStyle(host);
  const insets =
    boxSizing === 'border-box' ? [paddingLeft, paddingRight, borderLeftWidth, borderRightWidth] : [];
  // A width with a percentage in it still lets a narrow track shrink the element.
  const width = [`${natural.width}px`, '0%', ...insets].join(' + ');
  return { ...natural, rules: `width:calc(${width});${natural.rules}` };
}

export class HostStyle {
  readonly #host: Element;
  /** The static rules have a sheet of their own, so that a resize doesn't have them parsed again. */
  readonly #staticSheet: Sheet;
  readonly #sheet: Sheet;
  readonly #ratio: WebKitRatio;

  constructor(host: Element) {
    this.#host = host;
    this.#staticSheet = new Sheet(host.shadowRoot!);
    this.#sheet = new Sheet(host.shadowRoot!);
    this.#ratio = new WebKitRatio(host);
  }

  /** Returns whether any rule has changed, so that the box may have another size. */
  apply(
    { layout, natural, fitting, blocks }: Plan,
    { size, padding }: PageState,
    blocksStyles = '',
  ): boolean {
    const isNewLayout = this.#staticSheet.set(
      `${styles}${blocksStyles}${{ box: '', 'over-text': overText, 'over-image': overImage }[layout]}`,
    );
    if (layout !== 'box') return this.#sheet.set('') || isNewLayout;
    const { width, aspect, rules } = withPercentPadding(this.#ratio.adjust(natural, size.height), this.#host);
    const spacer = this.#host.shadowRoot!.querySelector('svg')!;
    const isNewWidth = spacer.getAttribute('width') !== `${width}`;
    if (isNewWidth) spacer.setAttribute('width', `${width}`);
    const hasNewRules = this.#sheet.set(`
      :host{aspect-ratio:auto ${aspect || ''};${rules};${blocks?.hostRules ?? ''}}
      .frame{padding:${padding.join('px ')}px}
      .box{border-radius:${radiiAsCss(size, fitting.corners)}}
      .picture>*{object-fit:${fitting.fit};object-position:${fitting.position}}
      .picture>img{${posterPaddingCss(size, padding, fitting.corners)}}`);
    this.#ratio.refreshFlexColumn();
    return isNewLayout || isNewWidth || hasNewRules;
  }
}
