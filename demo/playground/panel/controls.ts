// The plain parts that the panels are made of.
import { html, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';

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

/** Radio buttons that look like one switch. The browser gives them their arrow keys. */
export function segments<Value extends string>(
  name: string,
  labels: Record<Value, string>,
  chosen: Value,
  choose: (value: Value) => void,
): TemplateResult {
  return html`<div class="segments" role="radiogroup" aria-label=${name}>
    ${(Object.keys(labels) as Value[]).map(
      (value) =>
        html`<label
          ><input
            type="radio"
            name=${name}
            value=${value}
            .checked=${live(value === chosen)}
            @change=${() => choose(value)}
          />${labels[value]}</label
        >`,
    )}
  </div>`;
}

/** A button that is a picture with a caption. */
export function tile(label: string, picture: unknown, isPressed: boolean, press: () => void): TemplateResult {
  return html`<button class="tile" aria-pressed=${isPressed} @click=${press}>
    <span class="thumb" aria-hidden="true">${picture}</span><span class="caption">${label}</span>
  </button>`;
}
