// Has the browser lay out a text, and gives it a key that changes when its picture must be painted again.
import type { SlideInput, StyledText } from '../sources/input.js';
import type { Settings } from '../settings/table.js';
import { isTooLong, LETTER_STYLE, rectsOf } from '../sources/text/letters.js';
import { clippedBackgroundOf, shownTextNodesOf } from '../sources/text/nodes.js';
import type { Size } from '../util/geometry.js';
import { withRules } from '../util/sheet.js';
import { untransformed } from '../util/transforms.js';
import { contentSizeOf } from './box.js';
import { isPicture, SLIDE } from './children.js';

/** Besides `LETTER_STYLE`, these change a text's picture. */
const LINE_STYLE = [
  'letterSpacing',
  'wordSpacing',
  'lineHeight',
  'textAlign',
  'textDecoration',
  'backgroundColor',
] as const;

function styleKeyOf(element: Element): string {
  const style = getComputedStyle(element);
  return [
    [...LETTER_STYLE, ...LINE_STYLE].map((name) => style[name]),
    clippedBackgroundOf(element)?.css,
  ].join();
}

export class TextReader {
  /** A hidden copy of the `text` attribute, which goes into the shadow tree to be laid out. */
  readonly copy = Object.assign(document.createElement('div'), { className: 'copy' });
  isVertical = false;
  readonly #host: HTMLElement;
  readonly #onOutdated: () => void;
  #unwrappedWidth = 0;
  #lateLoads = 0;
  #wrapKey = '';

  constructor(host: HTMLElement, onChange: () => void) {
    this.#host = host;
    this.#onOutdated = () => {
      this.#lateLoads++;
      onChange();
    };
  }

  /** Gives a child of a show the input that its mark asks for. Words fill the box, so their picture changes with its size. */
  readSlide(slide: SlideInput): SlideInput {
    const root = slide.id as HTMLElement;
    const url = root.localName === 'img' && root.getAttribute(SLIDE)?.trim();
    // A bare attribute in JSX is written as "true".
    if (url && url !== 'true') return { ...slide, input: url, poster: root as HTMLImageElement, key: [url] };
    if (isPicture(root)) return slide;
    const { input, key } = this.readChildren([...root.querySelectorAll('img, video, canvas')], root);
    const box = [styleKeyOf(root), root.offsetWidth, root.offsetHeight];
    return { id: root, input: { ...(input as StyledText), fillsRoot: true }, key: [...key, ...box] };
  }

  /** `pictures` are those that stand among the words. */
  readChildren(pictures: Element[], host = this.#host): SlideInput {
    const nodes = shownTextNodesOf(host);
    const text = nodes.map(({ data }) => data).join('');
    if (isTooLong(text)) return this.#slide(host, text, []);
    const boxes = untransformed(host, () => [
      ...nodes.flatMap((node) => rectsOf(node)),
      ...pictures.map((picture) => picture.getBoundingClientRect()),
    ]);
    // Scrolling shifts rectangles by rounding errors, so they are compared in tenths of a pixel.
    const places = boxes.map(({ x, y, width }) =>
      [x - boxes[0].x, y - boxes[0].y, width].map((length) => Math.round(length * 10 + 0.03)),
    );
    const styles = [...new Set(nodes.map((node) => node.parentElement!))].map(styleKeyOf);
    return this.#slide(host, text, [
      styles,
      places,
      pictures.map((each) => (each as HTMLImageElement).currentSrc),
    ]);
  }

  /** `box` is the shadow tree's box, once there is one. */
  readAttribute(settings: Settings, box?: Element | null): SlideInput {
    const { copy } = this;
    const text = settings.text.replace(/\r\n?/g, '\n');
    const shown = isTooLong(text) ? '' : text;
    if (copy.textContent !== shown) copy.textContent = shown;
    const style = styleKeyOf(this.#host);
    const room = box && Object.values(contentSizeOf(box));
    const wrapKey = [shown, style, room, settings.width, settings.height, this.#fontKey].join();
    if (wrapKey !== this.#wrapKey && box && copy.isConnected) {
      this.#wrap(settings, box);
      this.#wrapKey = wrapKey;
    }
    return this.#slide(copy, text, [style, Object.values(contentSizeOf(copy))]);
  }

  /** A font that a script adds after it has loaded fires no event, but makes the set larger. */
  get #fontKey(): string {
    return `${this.#lateLoads} ${this.#host.ownerDocument.fonts.size}`;
  }

  #slide(root: HTMLElement, text: string, look: unknown[]): SlideInput {
    const [isFramed, unwrappedWidth, onOutdated] = [
      root === this.copy,
      this.#unwrappedWidth,
      this.#onOutdated,
    ];
    return {
      id: text,
      input: { text, root, isFramed, unwrappedWidth, onOutdated },
      key: [text, `${look}`, this.#fontKey],
    };
  }

  /** The text gives the element its size. So the room for it is measured while the element has the size of one line. */
  #wrap({ width, height }: Settings, box: Element): void {
    const { copy } = this;
    copy.style.width = '';
    const whole = contentSizeOf(copy);
    this.isVertical = getComputedStyle(copy).writingMode !== 'horizontal-tb';
    const ratio = +width && +height ? '' : 'aspect-ratio:auto';
    const rules = `:host{${ratio};align-self:start}svg{width:${whole.width}px}`;
    const room = withRules(this.#host.shadowRoot!, rules, () => contentSizeOf(box));
    this.#unwrappedWidth = 0;
    if (this.isVertical || !room.width || room.width > whole.width - 1) return;
    copy.style.width = `${room.width}px`;
    // In a box of a fixed height, more lines may make the letters smaller.
    const scaleOf = (size: Size): number =>
      Math.min(room.width / size.width, (room.height || Infinity) / size.height);
    if (scaleOf(contentSizeOf(copy)) > scaleOf(whole)) this.#unwrappedWidth = Math.ceil(whole.width);
    else copy.style.width = '';
  }
}
