import type { ScrollPosition } from '../playback/scroll-progress.js';
import type { Fitting } from '../sources/fitting.js';
import type { Box } from '../util/geometry.js';
import type { Content } from './content.js';
import type { Visibility } from './visibility.js';

/** One of the page's own pictures: a child of the element, or the marked image. */
export interface PictureState {
  /** Its `alt` or its `aria-label`. */
  name: string;
  /** It is in a link or a button of its own, or is a video with controls. */
  isInteractive: boolean;
  hasControls: boolean;
  /** The page's CSS gives it no box, so it can't stand in for the blocks. */
  isUndisplayed: boolean;
  /** It fills the screen by itself, where no canvas of ours can lie over it. */
  isFullscreen: boolean;
  /** The CSS that fades, filters, masks or transforms a child. */
  effectsCss: string;
}

/** All that an update knows of the page. It is replaced and never changed. */
export interface PageState {
  content: Content;
  /** The picture of the slide that shows, if the page has one. */
  picture?: PictureState;
  box: Box;
  /** The host's padding in pixels, clockwise from the top. */
  padding: number[];
  /** What the page's CSS says, one for each input. The `fit` attribute is not taken into account. */
  fittings: Fitting[];
  visibility: Visibility;
  /** These two have the page's variables resolved. */
  keyColor: string;
  palette: string[] | number;
  colorScheme: string;
  /** The page, or the element's own picture, is still being downloaded. */
  isLoading: boolean;
  /** The element has an `alt` attribute. An empty one marks it as decoration, as on an `<img>`. */
  hasAlt: boolean;
  hasAriaName: boolean;
  hasFocus: boolean;
  /** A sideways swipe on the element scrolls something. */
  scrollsSideways: boolean;
  /** The element that `trigger-target` names. */
  triggerTarget: Element | null;
  /** The link or the button round the element. */
  enclosingControl: Element | null;
  /** It is read for the `scroll` trigger only. */
  scroll?: ScrollPosition;
}
