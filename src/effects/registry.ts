// The registry of effects: the built-in ones, and those that the page has defined.
import type { LinkedEffect, ShaderCode } from '../core/link.js';
import type { SimulationModule } from '../core/simulation.js';
import { Chunk } from '../util/chunk.js';
import { warn } from '../util/failure.js';
import { checkEffect, refuse } from './check.js';
import type { Effect, EffectSetting } from './effect.js';
import { bindSettings, type BoundSetting } from './settings.js';

/** What only our own effects have. */
export interface OurParts {
  /** The effect's own simulation. Its chunk has the code of the shader too. */
  simulation?: Chunk<SimulationModule>;
  /** The code of what it remembers for each element. This chunk too has the code of the shader. */
  state?: Chunk<typeof import('../erase/index.js')>;
  /** Each cell gets a second block, which the shader must hide until it is needed. */
  givesOffCopies?: boolean;
  /** The property of a setting that lets blocks go anywhere on the page, if it is set. */
  crossesPageBy?: string;
}

export type Definition = Effect &
  OurParts &
  LinkedEffect & {
    bound: BoundSetting[];
    /** Its shader didn't compile, or its own code threw. */
    isOff: boolean;
    /**
     * The definition to play when the `transition` attribute names this effect. A `leaving` effect has one only if its
     * shader also has a `travel` function.
     */
    transition?: Definition;
  };

/** The effects by name, in the order of their definition. Live effects and forces also run in this order. */
export const definitions = new Map<string, Definition>();
/** The settings of all effects, by the name of their property on the element. */
export const effectSettings = new Map<string, BoundSetting>();
/** Each is called when an effect is defined or turned off. */
export const registryListeners = new Set<() => void>();
/** This increases whenever an effect is defined or turned off. */
export let registryVersion = 0;

/** A build that loads by use gives the shaders of our own effects this function in place of their code. */
type LateShader = { importCode?(): Promise<ShaderCode> };

let nextId = 0;

function codeOf({ name, shader }: Effect): Definition['code'] {
  const { importCode } = (shader ?? {}) as LateShader;
  return importCode ? new Chunk(`The effect "${name}"`, importCode) : { module: shader };
}

function announce(): void {
  registryVersion++;
  for (const listener of [...registryListeners]) listener();
}

/**
 * Registers an effect, and replaces any that has the same name. `isTaken` is given only for a page's own effects. It
 * tells whether the element already has a property of some name.
 */
export function defineEffect<const Table extends Record<string, EffectSetting>>(
  declared: Effect<Table> & OurParts,
  isTaken?: (property: string) => boolean,
): void {
  const effect = declared as unknown as Effect;
  checkEffect(effect);
  const bound = bindSettings(effect);
  const replaced = definitions.get(effect.name)?.bound ?? [];
  for (const { property, attribute, declared } of bound) {
    const owner = effectSettings.get(property);
    const clashes = owner ? owner.declared !== declared && !replaced.includes(owner) : isTaken?.(property);
    if (clashes) refuse(effect, `can't have the attribute "${attribute}", which is taken`);
  }
  const definition = {
    ...effect,
    id: nextId++,
    bound,
    code: declared.simulation ?? declared.state ?? codeOf(effect),
    isOff: false,
    isOurs: !isTaken,
    turnOff(place: string, cause: string): void {
      if (definition.isOff) return;
      definition.isOff = true;
      if (definition.transition) definition.transition.isOff = true;
      warn(`The effect "${effect.name}" is turned off, for a fault in ${place}: ${cause}`);
      // Listeners are told later, because this may happen during a frame, whose list of effects must not change.
      queueMicrotask(announce);
    },
  } as Definition;
  if (effect.kind === 'changing') definition.transition = definition;
  else if (effect.kind === 'leaving' && effect.shader!.hooks.includes('travel'))
    definition.transition = { ...definition, kind: 'changing', id: nextId++ };
  definitions.set(effect.name, definition);
  for (const setting of bound) effectSettings.set(setting.property, setting);
  announce();
}

export function isTimed({ kind }: Definition): boolean {
  return kind !== 'live' && kind !== 'force';
}
