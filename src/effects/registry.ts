// The effects that the page knows: ours, and those that it has defined.
import type { LinkedEffect } from '../core/link.js';
import { warn } from '../util/failure.js';
import { checkEffect, refuse } from './check.js';
import type { Effect, EffectSetting } from './effect.js';
import { bindSettings, type BoundSetting } from './settings.js';

export type Definition = Effect &
  LinkedEffect & {
    bound: BoundSetting[];
    /** Its shader didn't compile, or its own code threw. */
    isOff: boolean;
    /** It ships with the element, so its shader is known to compile. */
    isOurs: boolean;
    /** What `transition` plays under its name. A departure has one if its shader can also `travel`. */
    transition?: Definition;
  };

/** In the order of definition, which is also the order in which live effects and forces act. */
export const definitions = new Map<string, Definition>();
/** By property. */
export const effectSettings = new Map<string, BoundSetting>();
/** Each is called when an effect is defined or turned off. */
export const registryListeners = new Set<() => void>();
/** Rises at the same times. */
export let registryVersion = 0;

let nextId = 0;

function announce(): void {
  registryVersion++;
  for (const listener of [...registryListeners]) listener();
}

/** A second definition of a name replaces the first. A page's comes with `isTaken`, which tells the properties in use. */
export function defineEffect<const Table extends Record<string, EffectSetting>>(
  declared: Effect<Table>,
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
    isOff: false,
    isOurs: !isTaken,
    turnOff(place: string, cause: string): void {
      if (definition.isOff) return;
      definition.isOff = true;
      if (definition.transition) definition.transition.isOff = true;
      warn(`The effect "${effect.name}" is turned off, for a fault in ${place}: ${cause}`);
      // This may be the middle of a frame, which must end with the effects that it began with.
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
