// One row of the panel, made from what the manifest says of an attribute.
import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { withSetting } from '../state/edits.js';
import { type Attribute, isDefault, isInPixels, parse, valueOf } from '../state/manifest.js';
import type { Store } from '../state/store.js';
import { menu, row, typed } from './controls.js';
import { scaleOf } from './scale.js';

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

export function field({ store, drafts, measured, redraw }: Form, attribute: Attribute): TemplateResult {
  const { name, type, options, range, accepts, description } = attribute;
  const value = valueOf(store.scene, name);
  const draft = drafts.get(name);
  const commit = (text: string, gesture?: string): void => {
    const parsed = parse(attribute, text);
    if (parsed === undefined) {
      drafts.set(name, { text, isRefused: true });
    } else {
      drafts.delete(name);
      // The field then shows how "1,5" or "100%" was read.
      const written = typeof parsed === 'number' ? `${parsed}` : text.trim();
      store.edit(withSetting(store.scene, name, text.trim() ? written : undefined), gesture);
    }
    redraw();
  };

  const onInput = (event: InputEvent): void => {
    // The browser's own undo is a finished edit, and no change event follows it.
    if (event.inputType?.startsWith('history')) commit(typed(event));
    else drafts.set(name, { text: typed(event) });
  };
  // Typing that ends on the text that it began with gives no change event either.
  const onBlur = (): void => {
    if (!drafts.get(name)?.isRefused && drafts.has(name)) commit(drafts.get(name)!.text);
  };

  // A number field would drop the commas and units that the attribute takes.
  const box = (label?: string): TemplateResult =>
    html`<input
      id=${label ? nothing : `set-${name}`}
      type="text"
      class=${range ? 'number' : nothing}
      autocapitalize="off"
      autocomplete="off"
      spellcheck="false"
      aria-label=${label ?? nothing}
      aria-describedby="help-${name}"
      aria-invalid=${!!draft?.isRefused}
      placeholder=${label ? 'or a URL' : name in measured ? 'auto' : JSON.parse(attribute.default)}
      .value=${live(draft?.text ?? store.scene.settings[name] ?? '')}
      @input=${onInput}
      @blur=${onBlur}
      @change=${(event: Event) => commit(typed(event))}
    />`;

  const slider = (): TemplateResult => {
    const { min, max, step } = scaleOf(attribute);
    const position = isDefault(store.scene, name) ? (measured[name] ?? value) : value;
    const share = isInPixels(position)
      ? parseFloat(position) / Math.max(measured.width, measured.height)
      : position;
    return html`<input
      type="range"
      aria-label="${name} slider"
      min=${min}
      max=${max}
      step=${step}
      .value=${live(`${Number(share) || 0}`)}
      @input=${(event: Event) => commit(typed(event), name)}
      @change=${() => store.endGesture()}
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
    const choose = (option: string): void => commit(option === JSON.parse(attribute.default) ? '' : option);
    const choices = menu(name, [...options, ...(SAMPLE_OPTIONS[name] ?? [])], `${value}`, choose);
    return type.text === 'string' ? [choices, box(`${name} as text`)] : choices;
  };

  const problem = draft?.isRefused ? `Not used: ${name} takes ${accepts}.` : '';
  // The reference also advises those who animate a setting from script.
  const help = description
    .split(/(?<=\.) /)
    .filter((sentence) => !/tween/i.test(sentence))
    .join(' ');
  return row(name, inputs(), help, problem, !isDefault(store.scene, name));
}
