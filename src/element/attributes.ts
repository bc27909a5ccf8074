// An attribute is the one record of its setting: properties write it, so a clone or saved markup has them all.
import { warn } from '../util/failure.js';
import { flag, type Setting } from '../util/setting.js';
import { attributeOf, SETTING_NAMES, type SettingName, SETTINGS, type Settings } from './settings.js';

export const NAMES_BY_ATTRIBUTE = new Map(SETTING_NAMES.map((name) => [attributeOf(name), name]));
export const DEFAULTS = Object.fromEntries(
  SETTING_NAMES.map((name) => [name, SETTINGS[name].default]),
) as Settings;

/** An empty value is how templates and CMS fields say "not set". */
export function parseSetting(name: SettingName, text: string | null): unknown {
  const setting: Setting<unknown> = SETTINGS[name];
  if (text === null || (setting !== flag && !text.trim())) return setting.default;
  const complain = (part: string): void =>
    warn(`${attributeOf(name)} ignores "${part.slice(0, 80)}". It takes ${setting.accepts}.`);
  const value = setting.parse(text, complain);
  if (value === undefined) complain(text);
  return value ?? setting.default;
}

export function writeAttribute(element: Element, name: SettingName, value: unknown): void {
  const attribute = attributeOf(name);
  const text = Array.isArray(value) ? value.join(' ') : String(value);
  if (SETTINGS[name] === flag)
    element.toggleAttribute(attribute, !!(value === '' || (value && parseSetting(name, text))));
  else if (value === null || value === undefined) element.removeAttribute(attribute);
  else element.setAttribute(attribute, text);
}

/** What was assigned before the tag was defined hides the class's accessors, so it is assigned again. */
export function reassignOwnProperties(element: Element, prototype: object): void {
  for (const [name, value] of Object.entries(element)) {
    if (!Object.getOwnPropertyDescriptor(prototype, name)?.set) continue;
    Reflect.deleteProperty(element, name);
    Reflect.set(element, name, value);
  }
}
