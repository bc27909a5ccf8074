import { watchMovement } from '../page/movement.js';
import type { PageState } from '../page/page-state.js';
import { kindOf } from '../sources/input.js';
import { clippedBackgroundOf } from '../sources/text/nodes.js';
import { Listeners } from '../util/listeners.js';
import { Overrides, PAINT } from '../util/overrides.js';
import { ChildrenLayout, NO_PIXELS } from './children.js';
import { HostStyle } from './host-style.js';
import { Overlay } from './overlay.js';
import { Placement } from './placement.js';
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
  readonly #overlay: Overlay;
  readonly #placement: Placement;
  readonly #cover = new Overrides(PAINT);
  readonly #movementListeners = new Listeners();
  /** What the box lies over, if the page lays that out. */
  #over?: { subject: Element; ink: Plan['ink'] };
  #isWatching = false;
  #isBesideImage = false;

  /** The host must have been rendered. `moved` asks for `followPage`, and `outdated` for a whole update. */
  constructor(host: Element, onChange: (change: 'moved' | 'outdated') => void) {
    this.#host = host;
    this.#onChange = onChange;
    this.#hostStyle = new HostStyle(host);
    this.#children = new ChildrenLayout(host);
    this.#overlay = new Overlay(host.shadowRoot!);
    this.#placement = new Placement(host, () => onChange('outdated'));
  }

  apply(plan: Plan, page: PageState): Applied {
    const [host, { depth }] = [this.#host, this.#overlay];
    const { layout, slides, ink } = plan;
    const image = layout === 'over-image' ? slides.shown : undefined;
    this.#isBesideImage = !!image;
    const hasNewRules = this.#hostStyle.apply(plan, page);
    if (layout === 'box') this.#children.apply(plan, page.box.size);
    else this.#children.clear();
    for (const input of plan.eagerInputs as HTMLImageElement[])
      if (kindOf(input) === 'Image' && input.loading === 'lazy' && !input.complete) input.loading = 'eager';

    const isNewlyPlaced = !!image && plan.isPlaced && this.#placement.placeBeside(image);
    if (image && !plan.isPlaced) this.#placement.remove();
    const subject = layout === 'box' || !host.isConnected ? undefined : (image ?? host);
    // A marked image whose element has found no place must keep its pixels.
    const isCovered = layout !== 'box' && plan.hidesPicture && (!!subject || !plan.showsBlocks);
    this.#cover.set(new Map(!isCovered ? [] : image ? [[image, NO_PIXELS]] : backgroundCoverOf(host)));
    this.#over = subject && { subject, ink };
    this.#watch(!!subject && (plan.showsBlocks || plan.buttons.length > 0 || plan.orbits), isNewlyPlaced);
    const hasMoved = this.followPage();
    return {
      isBoxChanged: layout !== 'over-image' && (hasNewRules || hasMoved),
      isCanvasMoved: isNewlyPlaced || depth !== this.#overlay.depth,
    };
  }

  /** Keeps the box on the image or the text that it lies over. Returns whether it had to move. */
  followPage(): boolean {
    return this.#overlay.follow(this.#over?.subject, this.#over?.ink);
  }

  /** Leaves the page as it would be without the element. */
  undo(): void {
    this.#children.clear();
    this.#cover.set(new Map());
    this.#watch(false, false);
    if (this.#isBesideImage) this.#placement.remove();
  }

  /** Blocks that stand still draw no frames, so whatever may move the page under them must be listened for. */
  #watch(isWatching: boolean, isNewPlace: boolean): void {
    if (isWatching === this.#isWatching && !isNewPlace) return;
    this.#isWatching = isWatching;
    this.#movementListeners.clear();
    if (isWatching)
      watchMovement(this.#over!.subject, this.#movementListeners, () => this.#onChange('moved'));
  }
}
