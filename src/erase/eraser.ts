import type { Formation } from '../core/formation.js';
import type { EffectState, StateInputs } from '../effects/state.js';
import type { Emit } from '../element/events.js';
import type { ScriptInputs, State } from '../element/state.js';
import { Listeners } from '../util/listeners.js';
import { clamp } from '../util/math.js';
import { Mask } from './mask.js';

/** erase.wgsl has the same constant. */
const FLIGHT_SECONDS = 0.9;
/** When script or a key erases, blocks go from the middle outward, and the corners this much later. */
const SPREAD_SECONDS = 0.6;
/** They go in this many rings, until enough are gone. */
const RINGS = 100;

type Host = Element & { erased: number; requestUpdate(): void };

/** What one element's `erase` has knocked out. The pointer, the keyboard and the `erased` property add to it. */
export class Eraser implements EffectState {
  readonly #host: Host;
  readonly #script: ScriptInputs;
  readonly #emit: Emit;
  readonly #listeners = new Listeners();
  readonly #mask = new Mask();
  /** A time of 0 means "not knocked out", so the clock starts later, with room for a flight that is over. */
  #now = 2 * FLIGHT_SECONDS;
  #calmAt = 0;
  #share = 0;
  #formation?: Formation;
  #lastPointers = new Map<unknown, number[]>();
  #isMotionReduced = false;

  constructor(host: Element, script: ScriptInputs, emit: Emit) {
    [this.#host, this.#script, this.#emit] = [host as Host, script, emit];
  }

  get isMoving(): boolean {
    return this.#now < this.#calmAt;
  }

  get holdsBlocks(): boolean {
    return this.#share > 0;
  }

  get uniforms(): EffectState['uniforms'] {
    return { now: this.#now, times: this.#mask.times };
  }

  /** Call it in each update, and without a state to stop listening. Returns whether script has changed the picture. */
  update(state?: State): boolean {
    this.#listeners.clear();
    if (!state) return false;
    const { settings, inForce, report } = state;
    this.#isMotionReduced = inForce.isMotionReduced;
    this.#listen(report.status === 'fallback');
    const wanted = clamp(this.#script.erased) || 0;
    if (wanted === this.#share) return false;
    // While the clock stands, a flight would never end.
    this.#eraseUpTo(wanted, settings.paused || report.status !== 'ready');
    return true;
  }

  step(seconds: number, { pointers, settings, formation, reach }: StateInputs): void {
    const radius = (settings as { eraseRadius: number }).eraseRadius;
    const last = this.#lastPointers;
    const time = this.#timeOfKnock(0);
    [this.#formation, this.#lastPointers] = [formation, pointers];
    let hasChanged = false;
    for (const [id, [x1, y1]] of pointers) {
      const [x0, y0] = last.get(id) ?? [x1, y1];
      const [dx, dy] = [x1 - x0, y1 - y0];
      if (last.has(id) && !dx && !dy) continue;
      const isTouched = this.#mask.knockOut((across, up) => {
        const [x, y] = [(across * 2 - 1) * reach[0] - x0, (up * 2 - 1) * reach[1] - y0];
        const along = clamp((x * dx + y * dy) / (dx * dx + dy * dy || 1));
        return (x - dx * along) ** 2 + (y - dy * along) ** 2 < radius ** 2 && time;
      });
      hasChanged ||= isTouched;
    }
    if (hasChanged) this.#report(time);
    // A clock that runs only while blocks fly stays small, and so precise in the shader.
    if (this.isMoving) this.#now += seconds;
  }

  /** A block that is to vanish at once gets a time by which its flight is over. */
  #timeOfKnock(delay: number, isInstant = false): number {
    return this.#now + (isInstant || this.#isMotionReduced ? -FLIGHT_SECONDS : delay);
  }

  #eraseUpTo(share: number, isInstant: boolean): void {
    const mask = this.#mask;
    if (share < this.#share) mask.times.fill(0);
    for (let ring = share < 1 ? 1 : RINGS; ring <= RINGS && mask.shareGone(this.#formation) < share; ring++) {
      mask.knockOut((x, y) => {
        const far = Math.hypot(x - 0.5, y - 0.5) / Math.SQRT1_2;
        return far <= ring / RINGS && this.#timeOfKnock(far * SPREAD_SECONDS, isInstant);
      });
    }
    this.#report(this.#timeOfKnock(SPREAD_SECONDS, isInstant));
  }

  #report(lastKnock: number): void {
    const before = this.#share;
    this.#script.erased = this.#share = this.#mask.shareGone(this.#formation);
    this.#calmAt = this.#share ? Math.max(this.#calmAt, lastKnock + FLIGHT_SECONDS) : 0;
    if (this.#share === before) return;
    this.#host.requestUpdate();
    this.#emit('erase', { erased: this.#share });
  }

  /** Without blocks there is nothing to scratch, so a click uncovers the page. A screen reader's click always does. */
  #listen(hasNoBlocks: boolean): void {
    const host = this.#host;
    const root = host.shadowRoot!;
    const isOnLabel = ({ target }: Event): boolean => (target as Element).matches('.label');
    const onKey = (event: KeyboardEvent): void => {
      if (!isOnLabel(event) || (event.key !== 'Enter' && event.key !== ' ')) return;
      event.preventDefault();
      host.erased = 1;
    };
    this.#listeners.on(root, 'keydown', onKey, {});
    this.#listeners.on(root, 'click', (event) => (hasNoBlocks || isOnLabel(event)) && (host.erased = 1), {});
  }
}
