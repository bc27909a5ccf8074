/** How a link names a file. */
export interface FileName {
  name: string;
  stamp: string;
}

export interface SceneSource {
  url: string;
  /** Set for a visitor's own file, whose `url` means nothing outside this tab. */
  file?: File;
  /** Set for a file that a link names and this browser doesn't have. The `url` is then that of a sample. */
  missing?: FileName;
  /** Set for a slide of words, whose `url` is empty. */
  text?: string;
}

export type Settings = Record<string, string>;

/** All that decides a picture. The playground, the gallery and embed.html each show one. */
export interface Scene {
  /** Several make a slideshow. With none, the `text` setting is the source; with any, it waits unused. */
  sources: SceneSource[];
  /** The element's attributes but `src`, as text, and `font` and `color` for a text. */
  settings: Settings;
  /** The colour that the visitor has chosen to show the picture on. */
  backdrop?: 'light' | 'dark';
  /** The samples and settings that a preset added because it needs them. They leave with that preset. */
  lent?: string[];
  /** In a slideshow, the motion that the single source had, and the other way round. No link holds it. */
  setAside?: Partial<Settings>;
}

type FileKind = 'image' | 'video' | 'model';

const EXTENSIONS: Record<FileKind, RegExp> = {
  image: /\.(a?png|jpe?g|gif|webp|avif|svg)($|[?#])/i,
  video: /\.(mp4|m4v|mov|webm|ogv)($|[?#])/i,
  model: /\.(glb|gltf)($|[?#])/i,
};

export function textSlide(text: string): SceneSource {
  return { url: '', text };
}

export function isText({ text }: SceneSource): boolean {
  return text !== undefined;
}

/** What the scene shows in turn. A text that stands alone counts as one slide. */
export function slidesOf({ sources, settings: { text = '' } }: Scene): SceneSource[] {
  return sources.length ? sources : [textSlide(text)];
}

export function hasText(scene: Scene): boolean {
  return slidesOf(scene).some(isText);
}

/** The other way round from `slidesOf`: a text that stands alone is the `text` setting. */
export function withSlides(scene: Scene, sources: SceneSource[]): Scene {
  if (sources.length !== 1 || !isText(sources[0])) return { ...scene, sources };
  return { ...scene, sources: [], settings: { ...scene.settings, text: sources[0].text! } };
}

/** A guess from the name. The element itself goes by the content. */
export function guessKind(source: SceneSource): FileKind | 'text' | undefined {
  if (isText(source)) return 'text';
  const { url, file } = source;
  return (Object.keys(EXTENSIONS) as FileKind[]).find(
    (kind) => file?.type.startsWith(kind) || EXTENSIONS[kind].test(file?.name ?? url),
  );
}

/** In a slideshow, such a source needs `data-pixel-blocks-slide`, and has no shape of its own. */
export function isMarkedSlide(source: SceneSource): boolean {
  return isText(source) || guessKind(source) === 'model';
}

export function nameOf({ url, file, text }: SceneSource): string {
  return (
    text ??
    file?.name ??
    (url.startsWith('data:')
      ? 'picture'
      : url
          .replace(/[?#].*/, '')
          .split('/')
          .pop() || url)
  );
}

/** Tells apart files of one name, as all pasted pictures are. */
export function stampOf({ size, lastModified }: File): string {
  return `${size.toString(36)}-${lastModified.toString(36)}`;
}

/** Gives nothing for a source that has an address. */
export function fileNameOf({ file, missing }: SceneSource): FileName | undefined {
  return file ? { name: file.name, stamp: stampOf(file) } : missing;
}

export const TEXT_STYLES = ['color', 'font'];

/** The browser's own check is not enough: it passes anything that has a `var()` in it. */
export function isTextStyle(property: string, value: string): boolean {
  return (
    TEXT_STYLES.includes(property) &&
    /^[\p{L}\p{N} ,.'"#%/()_-]+$/u.test(value) &&
    !/(var|env|attr|if|url)\(/i.test(value) &&
    CSS.supports(property, value)
  );
}
