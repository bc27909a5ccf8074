import { effectSettings, registryListeners, registryVersion } from '../effects/index.js';
import { warn } from '../util/failure.js';
import { Listeners } from '../util/listeners.js';
import { type NamedSetting, OBSERVED, parseSetting } from './attributes.js';
import { EFFECT_LISTS, type Settings } from './table.js';

const DEFAULTS = Object.fromEntries(
  [...OBSERVED.values()].map(({ property, setting }) => [property, setting.default]),
) as Settings;

/** The settings of effects that the page has defined. The browser doesn't report changes of their attributes. */
function unobservedSettings(): NamedSetting[] {
  return [...effectSettings.values()].filter((named) => OBSERVED.get(named.attribute) !== named);
}

/** Keeps the parsed value of each of an element's attributes. */
export class SettingsStore {
  readonly #element: Element;
  readonly #onChange: () => void;
  readonly #listeners = new Listeners();
  /** The text that each unobserved attribute had when it was last parsed. */
  readonly #texts = new Map<NamedSetting, string | null>();
  #values = DEFAULTS;
  #version = registryVersion;

  constructor(element: Element, onChange: () => void) {
    this.#element = element;
    this.#onChange = onChange;
  }

  /** The values by property. The object is replaced and never changed, so a change is cheap to notice. */
  get values(): Settings {
    this.#readUnobserved();
    return this.#values;
  }

  /** Starts to follow the effects that the page defines, and their attributes. */
  start(): void {
    const { ownerDocument } = this.#element;
    const observer = this.#listeners.keep(new MutationObserver(this.#onChange));
    const observe = (): void => {
      const attributeFilter = unobservedSettings().map(({ attribute }) => attribute);
      if (attributeFilter.length) observer.observe(this.#element, { attributeFilter });
    };
    const onRegistryChange = (): void => {
      observe();
      this.#onChange();
    };
    observe();
    registryListeners.add(onRegistryChange);
    this.#listeners.keep({ disconnect: () => registryListeners.delete(onRegistryChange) });
    if (ownerDocument.readyState !== 'complete' && ownerDocument.defaultView)
      this.#listeners.on(ownerDocument.defaultView, 'load', () => this.#readEffectLists(true), {});
  }

  stop(): void {
    this.#listeners.clear();
  }

  /** Parses an attribute's new text. */
  read(named: NamedSetting, text: string | null, warns = true): void {
    // While the page loads, a script may yet define an effect, so an unknown name is reported only afterwards.
    const mayBeEarly =
      EFFECT_LISTS.includes(named.property) && this.#element.ownerDocument.readyState !== 'complete';
    const value = parseSetting(named, text, warns && !mayBeEarly ? warn : () => {});
    if (value !== Reflect.get(this.#values, named.property))
      this.#values = { ...this.#values, [named.property]: value };
    this.#onChange();
  }

  #readEffectLists(warns: boolean): void {
    for (const name of EFFECT_LISTS) this.read(OBSERVED.get(name)!, this.#element.getAttribute(name), warns);
  }

  /** An observer reports only later, and script may read a property right after it has set the attribute. */
  #readUnobserved(): void {
    if (this.#version !== registryVersion) {
      this.#version = registryVersion;
      // An effect that was redefined keeps its name, so only a new object shows that something has changed.
      this.#values = { ...this.#values };
      this.#readEffectLists(false);
    }
    for (const named of unobservedSettings()) {
      const text = this.#element.getAttribute(named.attribute);
      if (this.#texts.get(named) === text) continue;
      this.#texts.set(named, text);
      this.read(named, text);
    }
  }
}
