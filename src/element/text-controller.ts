import type { ReactiveElement } from 'lit';
import {
  clippedBackgroundOf,
  isTooLong,
  LETTER_STYLE,
  rectsOf,
  shownTextNodesOf,
} from '../sources/text/nodes.js';
import type { Size } from '../util/geometry.js';
import { undistorted } from '../util/tree.js';
import type { Entry } from './deck.js';
import type { Settings } from './settings.js';
import type { SheetController } from './sheet-controller.js';

/** Besides `LETTER_STYLE`, these change a text's picture. */
const LINE_STYLE = [
  'letterSpacing',
  'wordSpacing',
  'lineHeight',
  'textAlign',
  'textDecoration',
  'backgroundColor',
] as const;

function styleKey(element: Element): string {
  const style = getComputedStyle(element);
  return [
    [...LETTER_STYLE, ...LINE_STYLE].map((name) => style[name]),
    clippedBackgroundOf(element)?.css,
  ].join();
}

function sizeOf(element: Element): Size {
  const { width, height } = getComputedStyle(element);
  return { width: parseFloat(width) || 0, height: parseFloat(height) || 0 };
}

/** Has the browser lay out a text, and tells by the entry's key when its picture must be painted again. */
export class TextController {
  isVertical = false;
  /** The last change was only one of layout, which is no new source for the blocks to fly to. */
  isReflowed = false;
  readonly #host: ReactiveElement;
  readonly #sheet: SheetController;
  readonly #onChange: () => void;
  /** A hidden copy of `text`, for the shadow tree. */
  readonly copy = Object.assign(document.createElement('div'), { className: 'copy' });
  #unwrappedWidth = 0;
  #fontLoads = 0;
  #wrappedFor = '';
  #key: unknown[] = [];

  constructor(host: ReactiveElement, sheet: SheetController, onChange: () => void) {
    this.#host = host;
    this.#sheet = sheet;
    this.#onChange = onChange;
  }

  /** The element's own text, without that of scripts and styles. */
  get children(): string {
    return shownTextNodesOf(this.#host)
      .map(({ data }) => data)
      .join('');
  }

  ofChildren(): Entry {
    const [host, text] = [this.#host, this.children];
    if (isTooLong(text)) return this.#entry(host, text, '', '');
    const nodes = shownTextNodesOf(host);
    const lines = undistorted(host, () => nodes.flatMap((node) => rectsOf(node)));
    // Scrolling shifts rectangles by rounding errors, which tenths of a pixel leave out.
    const places = lines.map(({ x, y, width }) =>
      [x - lines[0].x, y - lines[0].y, width].map((length) => Math.round(length * 10 + 0.03)),
    );
    const styles = [...new Set(nodes.map((node) => node.parentElement!))].map(styleKey);
    return this.#entry(host, text, `${styles}`, `${places}`);
  }

  ofAttribute(settings: Settings, box: Size): Entry {
    const { copy } = this;
    const text = settings.text.replace(/\r\n?/g, '\n');
    const shown = isTooLong(text) ? '' : text;
    if (copy.textContent !== shown) copy.textContent = shown;
    const style = styleKey(this.#host);
    const wrappedFor = [
      shown,
      style,
      box.width,
      box.height,
      settings.width,
      settings.height,
      this.#fontLoads,
    ].join();
    if (wrappedFor !== this.#wrappedFor && copy.isConnected) {
      this.#wrap(settings);
      this.#wrappedFor = wrappedFor;
    }
    return this.#entry(copy, text, style, `${Object.values(sizeOf(copy))}`);
  }

  #entry(root: HTMLElement, text: string, style: string, layout: string): Entry {
    const key = [text, style, layout, this.#fontLoads];
    const changed = key.findIndex((part, at) => part !== this.#key[at]);
    if (changed >= 0) this.isReflowed = changed > 0;
    this.#key = key;
    const onFontLoad = (): void => {
      this.#fontLoads++;
      this.#onChange();
    };
    const isFramed = root === this.copy;
    return { origin: { text, root, isFramed, unwrappedWidth: this.#unwrappedWidth, onFontLoad }, key };
  }

  /** The text gives the element its size, so the room that there is shows only while it doesn't. */
  #wrap({ width, height }: Settings): void {
    const { copy } = this;
    copy.style.width = '';
    const whole = sizeOf(copy);
    this.isVertical = getComputedStyle(copy).writingMode !== 'horizontal-tb';
    const ratio = +width && +height ? '' : 'aspect-ratio:auto';
    const rules = `:host{${ratio};align-self:start}svg{width:${whole.width}px}`;
    const room = this.#sheet.with(rules, () => sizeOf(this.#host.renderRoot.querySelector('.box')!));
    this.#unwrappedWidth = 0;
    if (this.isVertical || !room.width || room.width > whole.width - 1) return;
    copy.style.width = `${room.width}px`;
    // In a box of a fixed height, more lines may make the letters smaller.
    const scaleOf = (size: Size): number =>
      Math.min(room.width / size.width, (room.height || Infinity) / size.height);
    if (scaleOf(sizeOf(copy)) > scaleOf(whole)) this.#unwrappedWidth = Math.ceil(whole.width);
    else copy.style.width = '';
  }
}
