import { html, nothing, render, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { PixelBlocks } from 'pixel-blocks';
import type { Scene } from '../scene/scene.js';
import { field, type Form } from './field.js';
import { type Attribute, attributeNamed, ATTRIBUTES, effectsOf } from './manifest.js';
import { isTimed, matters, ownersOf, TIMELINE_SETTINGS } from './relevance.js';
import { addressField, chip, sourcePicker } from './source-picker.js';
import type { Store } from './store.js';

type Group = 'own' | 'source' | 'effect' | 'blocks' | 'size' | 'other' | 'unused';

/** A setting that is named nowhere here is in `other`, so a new one appears by itself. */
const MEMBERS: [Group, string[]][] = [
  ['own', ['src', 'text', 'effect']],
  ['source', ['alt', 'sampling', 'key-color', 'key-tolerance']],
  ['blocks', ['grid', 'shape', 'gap', 'depth', 'tilt']],
  ['size', ['width', 'height', 'fit', 'bleed']],
  // The preview has a timeline of its own, so where a snippet starts is a rare concern.
  ['effect', ['spin', ...TIMELINE_SETTINGS.filter((name) => name !== 'progress')]],
];

function groupOf(scene: Scene, { name }: Attribute): Group {
  if (!matters(scene, name)) return 'unused';
  return (
    MEMBERS.find(([, names]) => names.includes(name))?.[0] ?? (ownersOf(name).length ? 'effect' : 'other')
  );
}

function effectChips({ store, drafts }: Form, legend: string, areTimed: boolean): TemplateResult {
  const chosen = effectsOf(store.scene);
  const toggle = (effect: string): void => {
    const list = chosen.includes(effect) ? chosen.filter((other) => other !== effect) : [...chosen, effect];
    drafts.delete('effect');
    store.change({ effect: list.join(' ') || 'none' });
  };
  return html`<fieldset class="chips">
    <legend class="small">${legend}</legend>
    ${attributeNamed('effect')
      .options!.filter((effect) => isTimed(effect) === areTimed)
      .map((effect) => chip(effect, chosen.includes(effect), () => toggle(effect)))}
  </fieldset>`;
}

function panel(form: Form): TemplateResult {
  const { scene } = form.store;
  const fields = (group: Group): unknown =>
    repeat(
      ATTRIBUTES.filter((attribute) => groupOf(scene, attribute) === group),
      ({ name }) => name,
      (attribute) => field(form, attribute),
    );
  const hint = (text: string): TemplateResult => html`<p class="problem">${text}</p>`;
  const isLoneMorph = effectsOf(scene).includes('morph') && scene.sources.length < 2;
  const isScrolled = matters(scene, 'trigger') && scene.settings.trigger === 'scroll';
  return html`<div>
      <h2>Source</h2>
      ${sourcePicker(form.store)}
    </div>
    <div>
      <h2>Motion</h2>
      ${effectChips(form, 'All the time', false)} ${effectChips(form, 'One after the other', true)}
      ${isLoneMorph ? hint('A morph needs somewhere to go. Pick a second sample, or choose several files at once.') : nothing}
      ${isScrolled ? hint('Here, the slider under the preview stands in for scrolling.') : nothing}
      ${field(form, attributeNamed('effect'))} ${fields('effect')}
      <p class="small">A length is a share of the picture's longer side.</p>
    </div>
    <details open>
      <summary>Blocks</summary>
      ${fields('blocks')}
    </details>
    <details>
      <summary>Address, alt text and background</summary>
      ${addressField(form.store)} ${fields('source')}
    </details>
    <details>
      <summary>Size</summary>
      ${fields('size')}
    </details>
    <details>
      <summary>On your page</summary>
      ${fields('other')}
    </details>
    <details>
      <summary>Not used by this picture</summary>
      ${fields('unused')}
    </details>`;
}

export function showPanel(container: HTMLElement, store: Store, element: PixelBlocks): void {
  const drafts: Form['drafts'] = new Map();
  const redraw = (): void => {
    const measured = {
      grid: element.stats.columns,
      width: element.offsetWidth,
      height: element.offsetHeight,
    };
    render(panel({ store, drafts, measured, redraw }), container);
  };
  store.subscribe(redraw);
  element.addEventListener('load', redraw);
  addEventListener('hashchange', () => drafts.clear());
}
