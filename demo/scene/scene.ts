export interface SceneSource {
  url: string;
  /** Set for a visitor's own file, whose `url` means nothing outside this tab. */
  file?: File;
}

export type Settings = Record<string, string>;

/** All that decides a picture. The playground, the gallery and embed.html each show one. */
export interface Scene {
  /** Several make a slideshow. With none, the `text` setting is the source; with any, it waits unused. */
  sources: SceneSource[];
  /** The element's attributes but `src`, as text, and `font` and `color` for a text. */
  settings: Settings;
}

export type SourceKind = 'image' | 'video' | 'model';

const EXTENSIONS: Record<SourceKind, RegExp> = {
  image: /\.(a?png|jpe?g|gif|webp|avif|svg)($|[?#])/i,
  video: /\.(mp4|m4v|mov|webm|ogv)($|[?#])/i,
  model: /\.(glb|gltf)($|[?#])/i,
};

/** A guess from the name. The element itself goes by the content. */
export function guessKind({ url, file }: SceneSource): SourceKind | undefined {
  return (Object.keys(EXTENSIONS) as SourceKind[]).find(
    (kind) => file?.type.startsWith(kind) || EXTENSIONS[kind].test(file?.name ?? url),
  );
}

export function nameOf({ url, file }: SceneSource): string {
  return (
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
