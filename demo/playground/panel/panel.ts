// The settings: presets as pictures, the few that matter, and the rest on request.
import { html, nothing, render, type TemplateResult } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { PixelBlocks } from 'pixel-blocks';
import type { Scene } from '../../scene/scene.js';
import { type Group, groupOf, mainSettings } from '../state/groups.js';
import { attributeNamed, ATTRIBUTES, effectsOf, valueOf } from '../state/manifest.js';
import { type Preset, PRESETS, withPreset } from '../state/presets.js';
import { isChanging, isTimed, matters } from '../state/relevance.js';
import { hasStandIn, STAND_IN_SELECTOR } from '../state/stand-in.js';
import { isSameScene, type Store } from '../state/store.js';
import { segments, tile } from './controls.js';
import { field, type Form } from './field.js';
import { Thumbnails } from './thumbnails.js';

/** What `shadow="auto"` comes to, as the reference says. */
const AUTO_SHADOW = 0.45;

const TABS: Record<Group, string> = { motion: 'Motion', look: 'Look', page: 'Page' };
/** The list of sources has these. */
const SOURCE_SETTINGS = ['src', 'text'];

function presetsFor(group: Group): Preset[] {
  return PRESETS.filter((preset) => preset.group === group);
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
      .map(
        (effect) =>
          html`<button aria-pressed=${chosen.includes(effect)} @click=${() => toggle(effect)}>
            ${effect}
          </button>`,
      )}
  </fieldset>`;
}

function standInSwitch(store: Store): unknown {
  if (!matters(store.scene, 'topple-onto')) return nothing;
  const isOn = hasStandIn(store.scene);
  const toggle = (): void => store.change({ 'topple-onto': isOn ? undefined : STAND_IN_SELECTOR });
  return html`<div class="chips">
    <button id="stand-in-switch" aria-pressed=${isOn} @click=${toggle}>Land on a stand-in page</button>
  </div>`;
}

function motionHints(scene: Scene): TemplateResult[] {
  const changes = effectsOf(scene).some(isChanging);
  const hints = [
    changes && scene.sources.length < 2 && 'This effect goes to the next source. Add a second one.',
    !changes &&
      !valueOf(scene, 'controls') &&
      scene.sources.length > 1 &&
      'Only the first source shows, until an effect such as flip, or the buttons of controls, go on to the next.',
    matters(scene, 'trigger') &&
      scene.settings.trigger === 'scroll' &&
      'Here, the slider under the preview stands in for scrolling.',
    matters(scene, 'topple-onto') &&
      scene.settings['topple-onto'] &&
      !hasStandIn(scene) &&
      'Here, the blocks land in the box. On your page, they land on the elements that topple-onto names.',
    effectsOf(scene).includes('erase') &&
      'Rub the picture to knock blocks out. "Start again" brings them back.',
    effectsOf(scene).includes('ripple') && 'Press the picture to start a ring.',
    matters(scene, 'trigger') && scene.settings.trigger === 'click' && 'Press the picture to play it.',
  ];
  return hints.filter(Boolean).map((hint) => html`<p class="problem">${hint}</p>`);
}

function tab(form: Form, group: Group, thumbnails: Thumbnails): TemplateResult {
  const { store } = form;
  const { scene } = store;
  const all = ATTRIBUTES.map(({ name }) => name).filter(
    (name) => groupOf(name) === group && !SOURCE_SETTINGS.includes(name),
  );
  const used = all.filter((name) => matters(scene, name));
  const main = mainSettings(scene, group).filter((name) => used.includes(name));
  const unused = all.filter((name) => !used.includes(name));
  const fields = (names: string[]): unknown =>
    repeat(
      names,
      (name) => name,
      (name) => field(form, attributeNamed(name)),
    );
  const presetTile = (preset: Preset): TemplateResult => {
    const result = withPreset(scene, preset);
    return tile(preset.title, thumbnails.of(preset), isSameScene(result, scene), () => store.edit(result));
  };
  return html`<div class="tiles">${repeat(presetsFor(group), (preset) => preset, presetTile)}</div>
    ${group === 'motion' ? [standInSwitch(store), motionHints(scene)] : nothing} ${fields(main)}
    ${
      group === 'motion'
        ? html`<details>
            <summary>Mix your own effects</summary>
            ${effectChips(form, 'All the time', false)} ${effectChips(form, 'One after the other', true)}
            ${fields(['effect'])}
          </details>`
        : nothing
    }
    <details>
      <summary>More settings</summary>
      ${fields(used.filter((name) => !main.includes(name) && name !== 'effect'))}
      <p class="small">A length is a share of the picture's longer side, or pixels, as in 80px.</p>
    </details>
    <details ?hidden=${!unused.length}>
      <summary>Not used by this picture</summary>
      ${fields(unused)}
    </details>`;
}

export function showPanel(container: HTMLElement, store: Store, element: PixelBlocks): void {
  const drafts: Form['drafts'] = new Map();
  const thumbnails = new Thumbnails(container, () => redraw());
  let shown: Group = 'motion';
  const choose = (group: Group): void => {
    shown = group;
    redraw();
  };
  const redraw = (): void => {
    const measured = {
      shadow: AUTO_SHADOW,
      grid: element.stats.columns,
      width: element.offsetWidth,
      height: element.offsetHeight,
    };
    const form = { store, drafts, measured, redraw };
    const tabs = (Object.keys(TABS) as Group[]).map(
      (group) =>
        html`<div data-tab=${group} ?hidden=${group !== shown}>${tab(form, group, thumbnails)}</div>`,
    );
    render([segments('Settings', TABS, shown, choose), tabs], container);
    // The preview comes first, and where it has no blocks the presets would have none.
    if (element.currentBackend !== 'none') thumbnails.request(store.scene, presetsFor(shown));
  };
  store.subscribe(() => {
    // A refusal spoke of the scene before this one.
    for (const [name, { isRefused }] of drafts) if (isRefused) drafts.delete(name);
    redraw();
  });
  element.addEventListener('load', redraw);
}
