import { watchMovement } from '../../page/movement.js';
import type { Rect } from '../../util/geometry.js';
import { Listeners } from '../../util/listeners.js';
import type { Plan } from '../plan.js';
import { Overlay } from './overlay.js';
import { Placement } from './placement.js';

/** Keeps the element's box over what the page lays out by itself: a marked image, or the element's own text. */
export class OverPage {
  readonly #host: Element;
  readonly #onMoved: () => void;
  readonly #overlay: Overlay;
  readonly #placement: Placement;
  readonly #movementListeners = new Listeners();
  #over?: { subject: Element; ink?: Rect };
  #isWatching = false;
  #isBesideImage = false;

  /** `moved` asks for `follow`, and `outdated` for a whole update. */
  constructor(host: Element, onChange: (change: 'moved' | 'outdated') => void) {
    this.#host = host;
    this.#onMoved = () => onChange('moved');
    this.#overlay = new Overlay(host.shadowRoot!);
    this.#placement = new Placement(host, () => onChange('outdated'));
  }

  apply(plan: Plan): { hasMoved: boolean; isCanvasMoved: boolean } {
    const [host, { depth }] = [this.#host, this.#overlay];
    const { layout, slides } = plan;
    const { isPlaced, showsBlocks, buttons, orbits, ink } = plan.blocks ?? {};
    const image = layout === 'over-image' ? slides.shown : undefined;
    this.#isBesideImage = !!image;
    const isNewlyPlaced = !!image && !!isPlaced && this.#placement.placeBeside(image);
    if (image && !isPlaced) this.#placement.remove();
    const subject = layout === 'box' || !host.isConnected ? undefined : (image ?? host);
    this.#over = subject && { subject, ink };
    this.#watch(!!subject && !!(showsBlocks || buttons?.list.length || orbits), isNewlyPlaced);
    const hasMoved = this.follow();
    return { hasMoved, isCanvasMoved: isNewlyPlaced || depth !== this.#overlay.depth };
  }

  /** Returns whether the box had to move. */
  follow(): boolean {
    return this.#overlay.follow(this.#over?.subject, this.#over?.ink);
  }

  undo(): void {
    this.#watch(false, false);
    if (this.#isBesideImage) this.#placement.remove();
  }

  /** Blocks that stand still draw no frames, so whatever may move the page under them must be listened for. */
  #watch(isWatching: boolean, isNewPlace: boolean): void {
    if (isWatching === this.#isWatching && !isNewPlace) return;
    this.#isWatching = isWatching;
    this.#movementListeners.clear();
    if (isWatching) watchMovement(this.#over!.subject, this.#movementListeners, this.#onMoved);
  }
}
