import type { Scene } from '../core/scene.js';
import { isFlat, isHome, type Shot } from '../core/shot.js';
import type { Definition } from '../effects/index.js';
import { IdleTimer } from '../util/idle-timer.js';
import { isSameList } from '../util/math.js';

/** Compiling keeps the GPU's process busy, and the page would wait for it to put the first frame on screen. */
const WARM_UP_DELAY_MS = 150;

interface CompilerHooks {
  /** The effects whose shaders a frame needs now. */
  linked(): Definition[];
  openScene(): Scene;
  shoot(): Shot;
  /** The time has come to compile what was put off. */
  onWarmUp(): void;
}

/** Has an element's shaders compiled before a frame needs them. */
export class Compiler {
  readonly #hooks: CompilerHooks;
  /** The effects that are known to compile on this back end. */
  #tried = new Set<Definition>();
  readonly #warmUpTimer = new IdleTimer(WARM_UP_DELAY_MS, () => this.#hooks.onWarmUp());

  constructor(hooks: CompilerHooks) {
    this.#hooks = hooks;
  }

  /** Effects have been added whose shaders might not compile, so a frame must wait for `compile`. */
  get hasUntriedEffects(): boolean {
    return this.#hooks.linked().some((effect) => !this.#tried.has(effect));
  }

  /**
   * An effect that fails to compile is turned off, and the rest are then compiled without it. `mayDefer`: a
   * flat picture waits only for its own shader, and the rest are compiled once it is on screen.
   */
  async compile(mayDefer = false): Promise<void> {
    const { linked, openScene, shoot } = this.#hooks;
    const [tried, shot] = [this.#tried, shoot()];
    if (mayDefer && isHome(shot) && isFlat(shot) && linked().every(({ isOurs }) => isOurs)) {
      await openScene().prepareStill(shot);
    } else {
      let effects: Definition[];
      do {
        effects = linked();
        await openScene().prepare(shoot());
      } while (tried === this.#tried && !isSameList(effects, linked()));
    }
    for (const effect of linked()) tried.add(effect);
  }

  /** Compiles what `compile` has put off, in a task of its own, so that the first touch finds it ready. */
  warmUp(): void {
    this.#warmUpTimer.restart();
  }

  /** The back end has changed. A `compile` that is under way ends at its next step. */
  reset(): void {
    this.#warmUpTimer.stop();
    this.#tried = new Set();
  }
}
