// Listens for what the visitor does to play the timeline.
import type { Settings } from '../settings/table.js';
import type { Point } from '../util/geometry.js';
import { Listeners } from '../util/listeners.js';
import { isSameList } from '../util/math.js';
import { watchMovement } from './movement.js';

/** `point` is in the viewport. It is missing if a key was used, or nothing was pointed at. */
export type TriggerEvent = { type: 'enter' | 'leave' | 'click' | 'scroll'; point?: Point };

export interface TriggerTargets {
  kind: Settings['trigger'];
  /** The element itself, or its marked image. */
  subject: HTMLElement;
  /** The element that `trigger-target` names. */
  target: Element | null;
  /** The target, or else the link or the button round the subject. It takes the focus and the clicks. */
  control: Element | null;
  /** What takes the focus if the page has nothing that does. */
  label: Element;
  /** The trigger has gone back to its start whenever this changes. */
  resets: number;
}

export class TriggerEvents {
  readonly #emit: (event: TriggerEvent) => void;
  readonly #listeners = new Listeners();
  #key: unknown[] = [];

  constructor(emit: (event: TriggerEvent) => void) {
    this.#emit = emit;
  }

  /** Without targets, it stops listening. */
  update(targets?: TriggerTargets): void {
    const key = Object.values(targets ?? {});
    if (isSameList(key, this.#key)) return;
    this.#key = key;
    this.#listeners.clear();
    if (!targets) return;
    const { kind, subject, target } = targets;
    if (kind === 'hover') this.#listenForHover(targets);
    if (kind === 'click') this.#listenForClick(targets);
    if (kind === 'scroll')
      watchMovement(target ?? subject, this.#listeners, () => this.#emit({ type: 'scroll' }));
    if (kind !== 'visible' || !target) return;
    const observer = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) this.#emit({ type: 'enter' });
    });
    this.#listeners.keep(observer).observe(target);
  }

  #listenForHover({ subject, target, control, label }: TriggerTargets): void {
    const focusable = control ?? subject;
    let isHovered = false;
    const onChange = ({ type, clientX: x, clientY: y }: PointerEvent): void => {
      if (type.startsWith('pointer')) isHovered = type === 'pointerenter';
      // A click focuses too, but must not keep the blocks away once the pointer has left.
      const hasFocus = [label, focusable].some(
        (each) => each.matches(':focus-visible') || each.querySelector(':focus-visible'),
      );
      const isActive = isHovered || (type !== 'focusout' && hasFocus);
      this.#emit({
        type: isActive ? 'enter' : 'leave',
        point: type === 'pointerenter' ? { x, y } : undefined,
      });
    };
    this.#listeners.on(target ?? subject, 'pointerenter pointerleave', onChange, {});
    for (const each of [focusable, label]) this.#listeners.on(each, 'focusin focusout', onChange, {});
  }

  #listenForClick({ subject, control, label }: TriggerTargets): void {
    const onClick = ({ detail, clientX: x, clientY: y }: MouseEvent): void =>
      this.#emit({ type: 'click', point: detail ? { x, y } : undefined });
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      if (!event.repeat) subject.click();
    };
    this.#listeners.on(control ?? subject, 'click', onClick, {});
    this.#listeners.on(label, 'keydown', onKey, {});
  }
}
