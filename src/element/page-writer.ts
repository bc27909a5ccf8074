import type { PageState } from '../page/page-state.js';
import { kindOf } from '../sources/input.js';
import { clippedBackgroundOf } from '../sources/text/nodes.js';
import { Overrides, PAINT } from '../util/overrides.js';
import { ChildrenLayout, NO_PIXELS } from './children.js';
import { OVERLAY } from './chunks.js';
import { HostStyle } from './host-style.js';
import type { OverPage } from './over-page/index.js';
import type { Plan } from './plan.js';

/** What applying a plan has done to the layout. */
export interface Applied {
  /** The box may have another size or place, so the page must be read again. */
  isBoxChanged: boolean;
  isCanvasMoved: boolean;
}

/** The shadow tree's styles make a text's letters clear, but a background that is cut to them is painted all the same. */
function backgroundCoverOf(host: Element): [Element, Keyframe][] {
  const owner = clippedBackgroundOf(host)?.owner;
  if (!owner) return [];
  const isShared = owner.textContent.trim() !== host.textContent.trim();
  return isShared
    ? [[host.shadowRoot!.querySelector('.flow')!, { visibility: 'hidden' }]]
    : [[owner, { backgroundSize: '0 0', backgroundColor: 'transparent' }]];
}

/** Applies the part of a plan that the template can't: the host's size, and all that concerns the page's own elements. */
export class PageWriter {
  readonly #host: Element;
  readonly #onChange: (change: 'moved' | 'outdated') => void;
  readonly #hostStyle: HostStyle;
  readonly #children: ChildrenLayout;
  readonly #cover = new Overrides(PAINT);
  /** It is made when the box first lies over something, and the code for that has loaded. */
  #overPage?: OverPage;

  /** The host must have been rendered. `moved` asks for `followPage`, and `outdated` for a whole update. */
  constructor(host: Element, onChange: (change: 'moved' | 'outdated') => void) {
    this.#host = host;
    this.#onChange = onChange;
    this.#hostStyle = new HostStyle(host);
    this.#children = new ChildrenLayout(host);
  }

  apply(plan: Plan, page: PageState, blocksStyles?: string): Applied {
    const [host, { layout, slides }] = [this.#host, plan];
    const hasNewRules = this.#hostStyle.apply(plan, page, blocksStyles);
    if (layout === 'box') this.#children.apply(plan, page.size);
    else this.#children.clear();
    for (const input of plan.eagerInputs as HTMLImageElement[])
      if (kindOf(input) === 'Image' && input.loading === 'lazy' && !input.complete) input.loading = 'eager';

    if (layout !== 'box' && OVERLAY.module)
      this.#overPage ??= new OVERLAY.module.OverPage(host, this.#onChange);
    const { hasMoved = false, isCanvasMoved = false } = this.#overPage?.apply(plan) ?? {};
    // A marked image whose element has found no place must keep its pixels.
    const isCovered =
      layout !== 'box' && plan.hidesPicture && (host.isConnected || !plan.blocks?.showsBlocks);
    const image = layout === 'over-image' && slides.shown;
    this.#cover.set(new Map(!isCovered ? [] : image ? [[image, NO_PIXELS]] : backgroundCoverOf(host)));
    return { isBoxChanged: layout !== 'over-image' && (hasNewRules || hasMoved), isCanvasMoved };
  }

  /** Keeps the box on the image or the text that it lies over. Returns whether it had to move. */
  followPage(): boolean {
    return !!this.#overPage?.follow();
  }

  /** Leaves the page as it would be without the element. */
  undo(): void {
    this.#children.clear();
    this.#cover.set(new Map());
    this.#overPage?.undo();
  }
}
