// Settings are stored in attributes alone. Properties write their attribute, so a clone or saved markup keeps them.
import { effectSettings } from '../effects/index.js';
import { warn } from '../util/failure.js';
import { flag, type Setting } from '../util/setting.js';
import { SETTINGS } from './table.js';

/** A setting of the element's or of an effect's, with its two names. */
export interface NamedSetting {
  property: string;
  attribute: string;
  setting: Setting<unknown>;
}

const OWN: NamedSetting[] = Object.entries(SETTINGS).map(([property, setting]) => ({
  property,
  attribute: (property === 'crossOrigin' ? property : property.replace(/[A-Z]/g, '-$&')).toLowerCase(),
  setting,
}));

export function allSettings(): NamedSetting[] {
  return [...OWN, ...effectSettings.values()];
}

/** The settings for `observedAttributes`, by attribute. The browser reads that list once, so it lacks those of effects that a page defines. */
export const OBSERVED = new Map(allSettings().map((named) => [named.attribute, named]));

/** An empty value is how templates and CMS fields say "not set". */
export function parseSetting(
  { attribute, setting }: NamedSetting,
  text: string | null,
  tell = warn,
): unknown {
  if (text === null || (setting !== flag && !text.trim())) return setting.default;
  const complain = (part: string, doubt?: string): void =>
    tell(
      doubt
        ? `${attribute}: "${part.slice(0, 80)}" ${doubt}`
        : `${attribute} ignores "${part.slice(0, 80)}". It takes ${setting.accepts}.`,
    );
  const value = setting.parse(text, complain);
  if (value === undefined) complain(text);
  return value ?? setting.default;
}

/** A property's value as attribute text. Numbers are clamped without a warning, because an eased tween overshoots. */
export function textOf({ setting }: NamedSetting, value: unknown): string {
  if (typeof value === 'number') return `${setting.clamp?.(value) ?? value}`;
  return Array.isArray(value) ? value.join(' ') : String(value ?? '');
}

export function writeAttribute(element: Element, named: NamedSetting, value: unknown): void {
  const { attribute, setting } = named;
  const text = textOf(named, value);
  if (setting === flag)
    element.toggleAttribute(attribute, !!(value === '' || (value && parseSetting(named, text))));
  else if (value === null || value === undefined) element.removeAttribute(attribute);
  else element.setAttribute(attribute, text);
}

/** A value that was assigned before its property was defined hides the accessor, so it is assigned again. */
export function reassignOwnProperties(element: Element, prototype: object): void {
  for (const [name, value] of Object.entries(element)) {
    if (!Object.getOwnPropertyDescriptor(prototype, name)?.set) continue;
    Reflect.deleteProperty(element, name);
    Reflect.set(element, name, value);
  }
}
