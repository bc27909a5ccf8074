// The third stage: the shaders that an element's frames need are compiled without blocking the page.
import type { Scene } from '../core/scene.js';
import { isFlat, isHome, type Shot } from '../core/shot.js';
import type { Definition } from '../effects/index.js';
import { isSameList } from '../util/math.js';

function effectsOf({ action }: Shot): Definition[] {
  return action.effects.map(({ effect }) => effect as Definition);
}

/**
 * Many drivers finish compiling a shader only when it first draws, which would delay the first touch. So for a picture
 * at rest, this runs the passes that moving blocks need, on a few tiles and without moving any.
 */
export function warmUp(scene: Scene, shot: Shot): void {
  if (!isHome(shot) || !isFlat(shot) || !shot.action.effects.length) return;
  if (!effectsOf(shot).some(({ kind }) => kind === 'force')) return void scene.draw(shot, 1);
  const touched = { ...shot, action: { ...shot.action, hasState: true, trails: [[-0.5, 0, 0.5, 0]] } };
  scene.simulate(touched, 0, { radius: 0, calmSeconds: 1 });
  scene.draw(touched);
  scene.clearMotion();
}

/** Remembers which effects are known to compile on one back end. */
export class CompileStage {
  /** A shader has been compiled that has never drawn. */
  hasNewShaders = false;
  readonly #tried = new Set<Definition>();

  /** One of these effects might not compile, so a frame must wait for `compile`. */
  hasUntried(effects: Definition[]): boolean {
    return effects.some((effect) => !this.#tried.has(effect));
  }

  /**
   * An effect that fails to compile is turned off, and the rest are then compiled again without it. So `takeShot`
   * may be called more than once; it gives nothing once the work is no longer wanted. With `mayDefer`, a picture at
   * rest waits only for its own shader.
   */
  async compile(scene: Scene, takeShot: () => Shot | undefined, mayDefer: boolean): Promise<void> {
    for (let shot = takeShot(); shot;) {
      const effects = effectsOf(shot);
      const defers = mayDefer && isHome(shot) && isFlat(shot) && effects.every(({ isOurs }) => isOurs);
      const compiling = defers ? scene.prepareStill(shot) : scene.prepare(shot);
      this.hasNewShaders ||= !!compiling;
      await compiling;
      for (const effect of effects) this.#tried.add(effect);
      shot = takeShot();
      if (shot && isSameList(effects, effectsOf(shot))) return;
    }
  }
}
