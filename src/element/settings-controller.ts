import type { ReactiveController, ReactiveElement } from 'lit';
import { effectSettings, registryListeners, registryVersion } from '../effects/index.js';
import { warn } from '../util/failure.js';
import { type NamedSetting, OBSERVED, parseSetting } from './attributes.js';
import { Listeners } from './listeners.js';
import { EFFECT_LISTS, type Settings } from './settings.js';

const DEFAULTS = Object.fromEntries(
  [...OBSERVED.values()].map(({ property, setting }) => [property, setting.default]),
) as Settings;

/** Keeps the parsed value of each attribute, those of effects that the page defines later too. */
export class SettingsController implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #onChange: (property?: string) => void;
  readonly #listeners = new Listeners();
  /** The texts that the attributes of the page's own effects had when they were last parsed. */
  readonly #texts = new Map<NamedSetting, string | null>();
  #values = DEFAULTS;
  #version = registryVersion;

  /** `onChange` is called without a property when an effect has been defined or turned off. */
  constructor(host: ReactiveElement, onChange: (property?: string) => void) {
    this.#host = host;
    this.#onChange = onChange;
    host.addController(this);
  }

  /** By property. The object is replaced and never changed, so that a change is cheap to notice. */
  get values(): Settings {
    this.catchUp();
    return this.#values;
  }

  hostConnected(): void {
    const { ownerDocument } = this.#host;
    const onRegistryChange = (): void => {
      this.#observeLateAttributes();
      this.#onChange();
    };
    registryListeners.add(onRegistryChange);
    this.#listeners.keep({ disconnect: () => registryListeners.delete(onRegistryChange) });
    this.#observeLateAttributes();
    if (ownerDocument.readyState !== 'complete' && ownerDocument.defaultView)
      this.#listeners.on(ownerDocument.defaultView, 'load', () => this.#readEffectLists(true), {});
  }

  hostDisconnected(): void {
    this.#listeners.clear();
  }

  /** Takes an attribute's new text. */
  read(named: NamedSetting, text: string | null, warns = true): void {
    // While the page loads, a script may yet define an effect, so an unknown name is told only afterwards.
    const mayBeEarly =
      EFFECT_LISTS.includes(named.property) && this.#host.ownerDocument.readyState !== 'complete';
    const value = parseSetting(named, text, warns && !mayBeEarly ? warn : () => {});
    if (value !== Reflect.get(this.#values, named.property))
      this.#values = { ...this.#values, [named.property]: value };
    this.#onChange(named.property);
  }

  get #lateSettings(): NamedSetting[] {
    return [...effectSettings.values()].filter((named) => OBSERVED.get(named.attribute) !== named);
  }

  #observeLateAttributes(): void {
    const attributeFilter = this.#lateSettings.map(({ attribute }) => attribute);
    if (!attributeFilter.length) return;
    this.#listeners.keep(new MutationObserver(() => this.catchUp())).observe(this.#host, { attributeFilter });
  }

  #readEffectLists(warns: boolean): void {
    for (const name of EFFECT_LISTS) this.read(OBSERVED.get(name)!, this.#host.getAttribute(name), warns);
  }

  /** An observer reports only later, and script may ask at once. */
  catchUp(): void {
    if (this.#version !== registryVersion) {
      this.#version = registryVersion;
      this.#readEffectLists(false);
    }
    for (const named of this.#lateSettings) {
      const text = this.#host.getAttribute(named.attribute);
      if (this.#texts.get(named) === text) continue;
      this.#texts.set(named, text);
      this.read(named, text);
    }
  }
}
