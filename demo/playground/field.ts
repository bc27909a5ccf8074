// One row of the panel, made from what the manifest says of an attribute.
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { type Attribute, isDefault, parse, valueOf } from './manifest.js';
import { scaleOf } from './scale.js';
import type { Store } from './store.js';

export interface Form {
  store: Store;
  /** What has been typed but not taken: it is unfinished, or it was refused. */
  drafts: Map<string, { text: string; isRefused?: boolean }>;
  /** Where the slider of a setting that is left to the element stands. */
  measured: Record<string, number>;
  redraw: () => void;
}

/** Offered beside the manifest's own options. */
const SAMPLE_OPTIONS: Record<string, string[]> = { shape: ['gem.glb'] };

export const typed = (event: Event): string => (event.target as HTMLInputElement).value;

export function row(
  name: string,
  inputs: unknown,
  help: string,
  problem = '',
  isSet = false,
): TemplateResult {
  return html`<div class="field ${isSet ? 'is-set' : ''}">
    <label for="set-${name}">${name}</label>
    <div class="inputs">${inputs}</div>
    <p id="help-${name}" class=${problem ? 'problem' : 'small'} aria-live="polite">
      ${problem || help.split('`').map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}
    </p>
  </div>`;
}

export function menu(
  name: string,
  options: string[],
  value: string,
  choose: (value: string) => void,
  labels: Record<string, string> = {},
): TemplateResult {
  return html`<select
    id="set-${name}"
    aria-describedby="help-${name}"
    @change=${(event: Event) => choose(typed(event))}
  >
    ${[...new Set([...options, value])].map(
      (option) =>
        html`<option value=${option} .selected=${live(option === value)}>
          ${labels[option] ?? option}
        </option>`,
    )}
  </select>`;
}

export function field({ store, drafts, measured, redraw }: Form, attribute: Attribute): TemplateResult {
  const { name, type, options, range, accepts, description } = attribute;
  const value = valueOf(store.scene, name);
  const draft = drafts.get(name);
  const commit = (text: string): void => {
    if (parse(attribute, text) === undefined) {
      drafts.set(name, { text, isRefused: true });
      return redraw();
    }
    drafts.delete(name);
    store.change({ [name]: text.trim() || undefined });
  };

  const box = (label?: string): TemplateResult =>
    html`<input
      id=${label ? nothing : `set-${name}`}
      type=${range ? 'number' : 'text'}
      step=${range ? 'any' : nothing}
      autocapitalize="off"
      spellcheck="false"
      aria-label=${label ?? nothing}
      aria-describedby="help-${name}"
      aria-invalid=${!!draft?.isRefused}
      placeholder=${label ? 'or a URL' : name in measured ? 'auto' : JSON.parse(attribute.default)}
      .value=${live(draft?.text ?? store.scene.settings[name] ?? '')}
      @input=${(event: Event) => drafts.set(name, { text: typed(event) })}
      @change=${(event: Event) => commit(typed(event))}
    />`;

  const slider = (): TemplateResult => {
    const { min, max, step } = scaleOf(attribute);
    return html`<input
      type="range"
      aria-label="${name} slider"
      min=${min}
      max=${max}
      step=${step}
      .value=${live(`${Number(value) || (measured[name] ?? 0)}`)}
      @input=${(event: Event) => commit(typed(event))}
    />`;
  };

  const inputs = (): unknown => {
    if (type.text === 'boolean')
      return html`<input
        id="set-${name}"
        type="checkbox"
        aria-describedby="help-${name}"
        .checked=${live(!!value)}
        @change=${() => store.change({ [name]: value ? undefined : '' })}
      />`;
    if (range) return [slider(), box()];
    // The effect is a list of its options, which a menu can't hold.
    if (!options || name === 'effect') return box();
    const choices = menu(name, [...options, ...(SAMPLE_OPTIONS[name] ?? [])], `${value}`, commit);
    return type.text === 'string' ? [choices, box(`${name} as text`)] : choices;
  };

  const problem = draft?.isRefused ? `Not used: ${name} takes ${accepts}.` : '';
  return row(name, inputs(), description, problem, !isDefault(store.scene, name));
}
