import type { Press } from '../effects/effect.js';
import type { Definition } from '../effects/registry.js';
import { isSameList } from '../util/math.js';
import { ActiveEffect } from './active-effect.js';
import { Forces } from './forces.js';

/** The effects that act on an element's blocks: those that it lists, and those that are still fading out. */
export class EffectStack {
  readonly forces = new Forces();
  #settings: object = {};
  #listed: Definition[] = [];
  #active: ActiveEffect[] = [];
  /** The effect of the latest transition, which need not be among the listed ones. */
  #transitionEffect?: ActiveEffect;
  /** The effects that have left the list since the last step. */
  #removed: ActiveEffect[] = [];

  /** An effect is moving blocks by itself, with no pointer to drive it. */
  get isAnimating(): boolean {
    return this.#active.some(({ isAnimating }) => isAnimating);
  }

  get readsPointers(): boolean {
    return this.#active.some(({ readsPointers }) => readsPointers);
  }

  /** The effects whose shaders a frame needs, given the effect of the transition that is under way. */
  linked(transition?: Definition): ActiveEffect[] {
    const isExtra = transition && !this.#has(transition);
    if (isExtra && transition !== this.#transitionEffect?.definition) {
      this.#transitionEffect = new ActiveEffect(transition);
      this.#transitionEffect.configure(this.#settings);
    }
    return [...this.#active, ...(isExtra ? [this.#transitionEffect!] : [])].filter(
      ({ definition }) => definition.shader && !definition.isOff,
    );
  }

  /** `skipsFade` is for when nobody would see a new effect fade in. */
  configure(settings: object, listed: Definition[], skipsFade: boolean): void {
    const hasChanged = settings !== this.#settings || !isSameList(listed, this.#listed);
    [this.#settings, this.#listed] = [settings, listed];
    if (hasChanged) {
      for (const effect of listed) if (!this.#has(effect)) this.#active.push(new ActiveEffect(effect));
      this.#active.sort((a, b) => a.definition.id - b.definition.id);
      for (const active of this.#active) {
        const isListed = listed.includes(active.definition);
        if (active.isListed && !isListed) this.#removed.push(active);
        active.isListed = isListed;
        active.configure(settings);
      }
      this.#transitionEffect?.configure(settings);
      this.#dropFinished();
    }
    if (skipsFade) for (const active of this.#active) if (active.isListed) active.skipFade();
  }

  press(press: Press): void {
    for (const active of this.#active) active.press(press);
  }

  /** Undoes what pointers have done. Returns whether the motion that is stored on the GPU must be cleared too. */
  undoPointers(): boolean {
    for (const active of this.#active) active.presses = [];
    return this.#resetForcesIf(this.readsPointers);
  }

  /**
   * While the clock stands, effects that have left the list can't fade out, so this drops them at once. Returns
   * whether the motion that is stored on the GPU must be cleared too.
   */
  dropUnlisted(): boolean {
    const removed = this.#removed.splice(0).filter(({ isListed }) => !isListed);
    if (!removed.length) return false;
    for (const active of removed) active.skipFade();
    this.#dropFinished();
    return this.#resetForcesIf(removed.some(({ definition }) => definition.kind === 'force'));
  }

  reset(): void {
    for (const active of this.#active) active.rewind();
    this.#dropFinished();
    this.forces.reset();
  }

  step(seconds: number): void {
    const { context } = this.forces;
    this.#removed = [];
    for (const active of this.#active) active.step(seconds, context);
    if (this.#active.some(({ isFinished }) => isFinished)) this.#dropFinished();
  }

  #has(effect: Definition): boolean {
    return this.#active.some(({ definition }) => definition === effect);
  }

  /** Blocks that a force such as gravity holds away from home stay where they are. */
  #resetForcesIf(isDue: boolean): boolean {
    const resets = isDue && !this.forces.holdsBlocks;
    if (resets) this.forces.reset();
    return resets;
  }

  #dropFinished(): void {
    this.#active = this.#active.filter(({ isFinished }) => !isFinished);
    this.forces.configure(this.#active.filter(({ definition }) => definition.kind === 'force'));
  }
}
