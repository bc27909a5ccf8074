// Decides whether the blocks show or the plain picture does, and which element is that picture.
import { isSameList } from '../../util/math.js';
import type { State } from '../state.js';

export interface Display {
  /** The canvas should be on screen. The runtime may have to draw it first. */
  wantsBlocks: boolean;
  showsBlocks: boolean;
  /** Once a source is open, it decides the plain picture: one that it makes, a copy of the frame for paper, or none. */
  poster?: 'source' | 'frame' | 'none';
}

/** The browser can show this source by itself, just as the blocks would look at home. */
function isShownByBrowser({ page, report, settings }: State): boolean {
  const { kind, isMarked, isImageFile } = page.content;
  if (kind === 'child-text') return true;
  // A marked image keeps its own crop, whatever `fit` says.
  if (isMarked) return kind === 'marked' && settings.fit === 'auto';
  if (kind === 'children') return !page.isUndisplayed;
  return (kind === 'src' || isImageFile) && !!report.slide?.source.poster;
}

/** The plain picture would go on moving where the page or the visitor wants it still, so a frame of blocks stands in. */
function mustFreeze({ settings: { paused, controls }, inForce, report }: State): boolean {
  const live = report.slide?.source.live;
  if (live === 'own-video') return false;
  // Not every browser lets us know that a picture is animated, and the pause button must work in all of them.
  const mayMove = !!live || (controls && !!report.frame?.isPhoto);
  return (paused && mayMove) || (live === 'animation' && inForce.isMotionReduced);
}

function restsOnPicture(state: State): boolean {
  const { settings, report, page } = state;
  const { frame, slide } = report;
  if (settings.rest === 'blocks' || !frame?.isHome || !slide?.source.poster || mustFreeze(state))
    return false;
  if (settings.rest === 'auto') return frame.isPhoto && isShownByBrowser(state);
  return (
    isShownByBrowser(state) ||
    page.content.kind === 'marked' ||
    (!page.content.isMarked && slide.source.live !== 'page')
  );
}

function wantsBlocks(state: State): boolean {
  const { report, page, inForce, showedBlocks } = state;
  if (report.status !== 'ready' || page.visibility.isPrinting || page.isFullscreen) return false;
  const isReplaced = !page.content.inputs.some(({ key }) => isSameList(key, report.slide!.key));
  // The page would show a new source as soon as it has loaded, so the old blocks wait on screen for their transition.
  if (isReplaced && inForce.transition) return true;
  // Blocks that no longer match the picture don't take over from it. If they show already, they stay until new ones come.
  if ((isReplaced || report.isOutdated) && !showedBlocks) return false;
  return !restsOnPicture(state);
}

function posterOf(state: State, showsBlocks: boolean): Display['poster'] {
  const { content, visibility } = state.page;
  const { slide, status } = state.report;
  const source = slide?.id === content.srcImages.previous ? undefined : slide?.source;
  // A poster that plays by itself stays in the tree under the blocks, so that it is not stopped and started.
  if (source?.poster) return !showsBlocks || isShownByBrowser(state) ? 'source' : 'none';
  // A canvas that the GPU draws prints blank.
  if (visibility.isPrinting && status === 'ready') return 'frame';
  return source && 'none';
}

export function displayOf(state: State): Display {
  const wants = wantsBlocks(state);
  const showsBlocks = wants && !!state.report.canvas;
  return { wantsBlocks: wants, showsBlocks, poster: posterOf(state, showsBlocks) };
}
