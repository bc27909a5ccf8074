// Finds what an element is to show.
import type { Settings } from '../settings/table.js';
import { kindOf, type SlideInput, type SourceInput, type SourceObject } from '../sources/input.js';
import { shownTextNodesOf } from '../sources/text/nodes.js';
import type { Size } from '../util/geometry.js';
import { isSameList } from '../util/math.js';
import { TEXT_LAYOUT } from './chunks.js';
import { isLoadedImage, type SrcImages, SrcImageLoader } from './src-image.js';
import type { TextReader } from './text-layout.js';

type Media = HTMLImageElement | HTMLVideoElement | HTMLCanvasElement;

/** It makes any child a slide. On an `<img>`, its value is the URL of a model whose poster that image is. */
export const SLIDE = 'data-pixel-blocks-slide';
const PICTURES = 'img, video, canvas';

/** Words and a picture are in one line if the nearest of these is the same for both. */
const BLOCKS =
  'p, div, figure, figcaption, li, h1, h2, h3, h4, h5, h6, blockquote, section, article, header, footer';

export interface Content {
  /** Where the source comes from: the `source` property, an attribute, the children, or a marked image. */
  kind: 'none' | 'object' | 'src' | 'text' | 'children' | 'child-text' | 'marked';
  /** The element serves a marked image, which may yet name another source. */
  isMarked: boolean;
  inputs: SlideInput[];
  /** The marked image; or the children that are the slides or else the poster. The pictures of a text are left out. */
  media: HTMLElement[];
  hasMarkedSlides: boolean;
  /** Some slide is words, or has a caption. */
  hasWords: boolean;
  srcImages: SrcImages;
  /** The source is a file that an `<img>` can show, even if the page doesn't. */
  isImageFile: boolean;
  /** The size of the picture that the page shows, and what the first child's attributes say. Unknown sides are 0. */
  naturalSize: Size;
  statedSize: Size;
  isVerticalText: boolean;
  /** The picture that the page is to show first is still on its way. */
  isLoading: boolean;
}

/** What an input shows now. When any of this changes, the input is opened again. */
function identityOf(input: SourceInput): unknown[] {
  const { src, srcset, currentSrc, srcObject, videoWidth, videoHeight, width, height } =
    input as HTMLImageElement & HTMLVideoElement;
  const parts: Record<string, unknown[]> = {
    Image: [src, srcset, currentSrc],
    Video: [currentSrc, srcObject, videoWidth, videoHeight],
    Canvas: [width, height],
  };
  return [input, ...(parts[kindOf(input)] ?? [])];
}

function naturalSizeOf(media?: Element): Size {
  const {
    naturalWidth,
    naturalHeight,
    videoWidth,
    videoHeight,
    width = 0,
    height = 0,
  } = (media ?? {}) as HTMLImageElement & HTMLVideoElement;
  return { width: naturalWidth ?? videoWidth ?? width, height: naturalHeight ?? videoHeight ?? height };
}

/** Words that share a line with a picture make the children a text. Words apart from it are only its caption. */
function isText(host: Element, media: Element[]): boolean {
  const blockOf = (element: Element): Element => {
    const block = element.closest(BLOCKS);
    return block && host.contains(block) ? block : host;
  };
  const blocks = new Set(media.map(blockOf));
  return shownTextNodesOf(host).some(({ data, parentElement: parent }) => {
    if (!data.trim() || parent!.closest('video, canvas')) return false;
    return !media.length || (blocks.has(blockOf(parent!)) && getComputedStyle(parent!).display !== 'none');
  });
}

export function isPicture(slide: Element): slide is Media {
  return slide.matches(PICTURES);
}

export function hasWords(slide: Element, host: Element): boolean {
  const figure = slide.closest('figure');
  return !isPicture(slide) || (host.contains(figure) && !!figure!.querySelector('figcaption'));
}

/** A mark on a link or a figure that holds a picture changes nothing, as that picture is a slide already. */
function slidesIn(parent: Element): HTMLElement[] {
  return [...parent.children].flatMap((child) => {
    if (isPicture(child)) return child;
    const inner = slidesIn(child);
    return child.hasAttribute(SLIDE) && (!inner.length || isText(child, inner))
      ? (child as HTMLElement)
      : inner;
  });
}

export class ContentReader {
  /** It is made when there first is a text, and the code for that has loaded. */
  text?: TextReader;
  readonly srcImages: SrcImageLoader;
  readonly #host: HTMLElement;
  readonly #onChange: () => void;
  #identities: unknown[][] = [];

  constructor(host: HTMLElement, onChange: () => void) {
    this.#host = host;
    this.#onChange = onChange;
    this.srcImages = new SrcImageLoader(onChange);
  }

  /** A picture has got another file or size since the last `read`, which its events tell only later. */
  get hasChanged(): boolean {
    return this.#identities.some((known) => !isSameList(known, identityOf(known[0] as SourceInput)));
  }

  read(settings: Settings, object?: SourceObject, markedImage?: HTMLImageElement): Content {
    const host = this.#host;
    const url = object ? '' : settings.src.trim();
    const srcImages = this.srcImages.read(url);
    const children = slidesIn(host);
    const isMarkedSlide = (child: HTMLElement): boolean => !isPicture(child) || !!child.getAttribute(SLIDE);
    const ofChildren = (): Content['kind'] =>
      !children.some(isMarkedSlide) && isText(host, children)
        ? 'child-text'
        : children.length
          ? 'children'
          : 'none';
    const kind = object
      ? 'object'
      : url
        ? 'src'
        : settings.text
          ? 'text'
          : markedImage
            ? 'marked'
            : ofChildren();
    const media = markedImage ? [markedImage] : kind === 'child-text' ? [] : children;

    const pictures = object ? [object] : kind === 'children' || kind === 'marked' ? media : [];
    this.#identities = (pictures as SourceInput[]).map(identityOf);
    const slideOf = (key: unknown[]): SlideInput => ({
      id: key[0],
      input: key[0] as SourceInput,
      key: [...key, settings.crossOrigin],
    });
    let inputs = (url ? [[srcImages.current ?? url]] : this.#identities).map(slideOf);
    if (/text/.test(kind)) inputs = [this.#readText(kind, settings, children) ?? slideOf([''])];
    const hasMarkedSlides = kind === 'children' && children.some(isMarkedSlide);
    if (hasMarkedSlides) inputs = inputs.map((input) => this.#textReader?.readSlide(input) ?? input);

    const first = media.find(isPicture);
    const shown = [srcImages.current, srcImages.previous].find(isLoadedImage) ?? first;
    const [width, height] = ['width', 'height'].map((name) => Number(first?.getAttribute(name)) || 0);
    return {
      kind,
      isMarked: !!markedImage,
      inputs,
      media,
      hasMarkedSlides,
      hasWords: kind === 'children' && children.some((child) => hasWords(child, host)),
      srcImages,
      isImageFile: kind === 'object' && /Image$|Blob|File/.test(kindOf(object)),
      naturalSize: naturalSizeOf(shown),
      statedSize: { width, height },
      isLoading: (srcImages.current ?? (media[0] as HTMLImageElement | undefined))?.complete === false,
      isVerticalText: !!this.text?.isVertical,
    };
  }

  get #textReader(): TextReader | undefined {
    return (this.text ??=
      TEXT_LAYOUT.module && new TEXT_LAYOUT.module.TextReader(this.#host, this.#onChange));
  }

  #readText(kind: Content['kind'], settings: Settings, children: Element[]): SlideInput | undefined {
    return kind === 'text'
      ? this.#textReader?.readAttribute(settings, this.#host.shadowRoot?.querySelector('.box'))
      : this.#textReader?.readChildren(children);
  }
}
