import type { Fitting } from '../sources/fitting.js';
import type { Size } from '../util/geometry.js';
import type { Content } from './content.js';
import type { Visibility } from './visibility.js';

/** One of the page's own pictures: a child of the element, or the marked image. */
export interface PictureState {
  element: HTMLElement;
  /** Its `alt`, its `aria-label` or its words. */
  name: string;
  /** It is in a link or a button of its own, or is a video with controls. */
  isInteractive: boolean;
  hasControls: boolean;
  /** It is a slide of words, or has a caption. */
  hasWords: boolean;
}

/** What an update knows of the page in order to lay the picture out. It is replaced and never changed. */
export interface PageState {
  content: Content;
  /** The picture of the slide that shows, if the page has one. */
  picture?: PictureState;
  /** The size of the box that the picture lies in. */
  size: Size;
  /** The host's padding in pixels, clockwise from the top. */
  padding: number[];
  /** What the page's CSS says, one for each input. The `fit` attribute is not taken into account. */
  fittings: Fitting[];
  visibility: Visibility;
  /** The page, or the element's own picture, is still being downloaded. */
  isLoading: boolean;
  /** The element has an `alt` attribute. An empty one marks it as decoration, as on an `<img>`. */
  hasAlt: boolean;
  hasAriaName: boolean;
}
