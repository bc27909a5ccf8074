// Finds what an element is to show.
import type { Settings } from '../settings/table.js';
import { kindOf, type SlideInput, type SourceInput, type SourceObject } from '../sources/input.js';
import type { Size } from '../util/geometry.js';
import { isSameList } from '../util/math.js';
import { hasWords, isPicture, isText, SLIDE, slidesIn } from './children.js';
import { TEXT_LAYOUT } from './chunks.js';
import { isLoadedImage, type SrcImages, SrcImageLoader } from './src-image.js';
import type { TextReader } from './text-layout.js';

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
