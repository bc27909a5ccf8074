// What the scene shows, and what it could show: the visitor's files, the samples, a text or an address.
import { html, nothing, render, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import { FONTS, offeredSamples, SAMPLES } from '../../scene/samples.js';
import { guessKind, hasText, isText, nameOf, type SceneSource, textSlide } from '../../scene/scene.js';
import { icon } from '../icons.js';
import { say, sayBriefly } from '../notice.js';
import { withSources, withText } from '../state/edits.js';
import type { Intake } from '../state/intake.js';
import { withLookOf } from '../state/presets.js';
import type { Shelf } from '../state/shelf.js';
import type { Store } from '../state/store.js';
import { menu, row, segments, tile, typed } from './controls.js';

function labelOf(source: SceneSource): string {
  return source.missing ? `${source.missing.name} (missing)` : (SAMPLES[source.url]?.label ?? nameOf(source));
}

function pictureOf(source: SceneSource): TemplateResult {
  const isSamplePhoto = source.url in SAMPLES && source.url.endsWith('.jpg');
  const poster = isSamplePhoto ? `small/${source.url}` : SAMPLES[source.url]?.poster;
  const kind = poster ? 'image' : guessKind(source);
  if (kind === 'text') return html`<b>Aa</b>`;
  if (kind === 'model') return icon('cube');
  if (kind === 'video')
    return html`<video src=${source.url} preload="metadata" muted playsinline tabindex="-1"></video>`;
  return html`<img
    class=${source.url in SAMPLES ? nothing : 'own'}
    src=${poster ?? source.url}
    alt=""
    loading="lazy"
    decoding="async"
    draggable="false"
  />`;
}

function list(store: Store): TemplateResult {
  const { sources } = store.scene;
  const item = (source: SceneSource, index: number): TemplateResult => {
    const label = labelOf(source);
    const others = sources.toSpliced(index, 1);
    const button = (name: 'up' | 'down' | 'close', title: string, result?: SceneSource[]): TemplateResult => {
      const press = (event: Event): void => {
        const pressed = event.currentTarget as HTMLElement;
        if (result) store.edit(withSources(store.scene, result));
        // A row that moves or goes takes the focus with it.
        (pressed.isConnected
          ? pressed
          : document.querySelector<HTMLElement>('#source-list, #set-text')!
        ).focus();
      };
      return html`<button
        class="icon"
        aria-label=${title}
        title=${title}
        aria-disabled=${!result}
        @click=${press}
      >
        ${icon(name)}
      </button>`;
    };
    const movedTo = (place: number): SceneSource[] | undefined =>
      sources[place] && others.toSpliced(place, 0, source);
    const retype = (event: Event): void =>
      store.edit(withSources(store.scene, sources.with(index, textSlide(typed(event)))), `slide ${index}`);
    return html`<li>
      ${
        isText(source)
          ? html`<textarea
              rows="1"
              aria-label="Text of slide ${index + 1}"
              .value=${live(label)}
              @input=${retype}
              @change=${() => store.endGesture()}
            ></textarea>`
          : html`<span class="thumb" aria-hidden="true">${pictureOf(source)}</span
              ><span class="caption">${label}</span>`
      }
      ${
        others.length
          ? [
              button('up', `Move ${label} up`, movedTo(index - 1)),
              button('down', `Move ${label} down`, movedTo(index + 1)),
              button('close', `Remove ${label}`, others),
            ]
          : nothing
      }
    </li>`;
  };
  // Each letter that is typed makes a new source, and its field must stay to keep the focus.
  const keyOf = (source: SceneSource, index: number): unknown => (isText(source) ? index : source);
  return html`<ol id="source-list" tabindex="-1" aria-label="In this scene">
    ${repeat(sources, keyOf, item)}
  </ol>`;
}

function textFields(store: Store): TemplateResult {
  const { text = '', color, font } = store.scene.settings;
  const change = (name: string) => (event: Event) => store.change({ [name]: typed(event) }, name);
  return html`<div @change=${() => store.endGesture()}>
    ${store.scene.sources.length ? nothing : row('text', html`<textarea id="set-text" rows="2" .value=${live(text)} @input=${change('text')}></textarea>`, '')}
    ${row(
      'font',
      menu('font', Object.keys(FONTS), font, (font) => store.change({ font }), FONTS),
      'On your page, any CSS font will do.',
    )}
    ${row('color', html`<input id="set-color" type="color" .value=${color} @input=${change('color')} />`, '')}
  </div>`;
}

function newSources(intake: Intake): TemplateResult {
  const onFiles = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    intake.useFiles([...input.files!]);
    // Picking the same file again should count as a change.
    input.value = '';
  };
  const onAddress = (event: Event): void => {
    if (typed(event).trim()) intake.useAddress(typed(event).trim());
  };
  // The same text gives no change event, so Enter itself tries an address again.
  const onKey = (event: KeyboardEvent): void => {
    if (event.key === 'Enter') onAddress(event);
  };
  return html`<input
      id="files"
      type="file"
      accept="image/*,video/*,.glb,.gltf"
      multiple
      hidden
      @change=${onFiles}
    />
    <button class="drop" @click=${() => document.querySelector<HTMLElement>('#files')!.click()}>
      Choose, drop or paste your own
      <span class="small">Pictures, videos or a model. They stay in this browser.</span>
    </button>
    <input
      id="set-src"
      type="text"
      inputmode="url"
      autocapitalize="off"
      spellcheck="false"
      aria-label="Web address of a picture, video or model"
      placeholder="Or a web address"
      @change=${onAddress}
      @keydown=${onKey}
    />`;
}

export function showSources(container: HTMLElement, store: Store, shelf: Shelf, intake: Intake): void {
  const samples = offeredSamples();
  const choice = (source: SceneSource): TemplateResult => {
    const isUsed = store.scene.sources.some(({ url, missing }) => url === source.url && !missing);
    return tile(labelOf(source), pictureOf(source), isUsed, () => intake.use(source));
  };
  const useText = (): void => {
    store.edit(withLookOf(store.scene, withText(store.scene, intake.isAdding)));
    [...container.querySelectorAll('textarea')].at(-1)!.select();
  };
  const setMode = (mode: string): void => void (intake.isAdding = mode === 'add');
  const forget = async (): Promise<void> => {
    const isForgotten = await shelf.forget();
    redraw();
    document.querySelector<HTMLElement>('.drop')!.focus();
    if (isForgotten) sayBriefly('Your files are forgotten. Those in the scene go when you leave.');
    else
      say(
        'storage',
        "This browser's storage can't be reached. To be sure that it holds nothing, clear this site's data.",
      );
  };
  const redraw = (): void => {
    const showsText = hasText(store.scene);
    render(
      html`<h2>Source</h2>
        ${store.scene.sources.length ? list(store) : nothing} ${showsText ? textFields(store) : nothing}
        ${segments('A new source', { replace: 'Replace', add: 'Add a slide' }, intake.isAdding ? 'add' : 'replace', setMode)}
        ${newSources(intake)}
        <div class="tiles" role="group" aria-label="Your files and samples">
          ${repeat(shelf.sources, (source) => source, choice)}
          ${tile('Your text', pictureOf(textSlide('')), showsText, useText)}
          ${samples.map((url) => choice({ url }))}
        </div>
        <button class="quiet" ?hidden=${!shelf.sources.length} @click=${forget}>Forget my files</button>`,
      container,
    );
  };
  store.subscribe(redraw);
}
