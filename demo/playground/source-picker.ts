import { html, nothing, type TemplateResult } from 'lit';
import { live } from 'lit/directives/live.js';
import { FONTS, SAMPLES, TEXT_LOOK } from '../scene/samples.js';
import { guessKind } from '../scene/scene.js';
import { menu, row, typed } from './field.js';
import { useFiles } from './files.js';
import { attributeNamed, effectsOf } from './manifest.js';
import type { Store } from './store.js';

const FIRST_TEXT = 'Hello';

export function chip(label: string, isPressed: boolean, press: () => void): TemplateResult {
  return html`<button aria-pressed=${isPressed} @click=${press}>${label}</button>`;
}

function textFields(store: Store): TemplateResult[] {
  const { text = '', color, font } = store.scene.settings;
  const change = (name: string) => (event: Event) => store.change({ [name]: typed(event) });
  return [
    row(
      'text',
      html`<textarea id="set-text" rows="2" .value=${live(text)} @input=${change('text')}></textarea>`,
      attributeNamed('text').description,
    ),
    row(
      'font',
      menu('font', Object.keys(FONTS), font, (font) => store.change({ font }), FONTS),
      'On your page, any CSS font will do.',
    ),
    row('color', html`<input id="set-color" type="color" .value=${color} @input=${change('color')} />`, ''),
  ];
}

export function addressField(store: Store): TemplateResult {
  const { sources } = store.scene;
  const onChange = (event: Event): void => {
    const url = typed(event).trim();
    if (url) store.change({ text: undefined, alt: undefined }, [{ url }]);
  };
  return row(
    'src',
    html`<input
      id="set-src"
      inputmode="url"
      autocapitalize="off"
      spellcheck="false"
      aria-describedby="help-src"
      placeholder=${sources.map(({ url, file }) => file?.name ?? url).join(', ')}
      .value=${sources.length === 1 && !sources[0].file ? sources[0].url : ''}
      @change=${onChange}
    />`,
    attributeNamed('src').description,
  );
}

/** In a morph, a sample joins the others or leaves them. A model can't be one of several. */
function pickSample(store: Store, url: string): void {
  const others = store.scene.sources.filter((source) => source.url !== url);
  const joins =
    effectsOf(store.scene).includes('morph') &&
    [...others, { url }].every((source) => guessKind(source) !== 'model');
  const leaves = others.length && others.length < store.scene.sources.length;
  const sources = joins ? (leaves ? others : [...others, { url }]) : [{ url }];
  const alt = sources.map(({ url, file }) => SAMPLES[url]?.alt ?? file?.name ?? '').join('. ');
  store.change({ text: undefined, alt }, sources);
}

export function sourcePicker(store: Store): TemplateResult {
  const { sources, settings } = store.scene;
  const onFiles = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    useFiles(store, [...input.files!]);
    // Picking the same file again should count as a change.
    input.value = '';
  };
  const useText = (): void => {
    store.change({ text: FIRST_TEXT, ...TEXT_LOOK, ...settings, alt: undefined }, []);
    document.querySelector<HTMLTextAreaElement>('#set-text')!.select();
  };
  return html`<input
      id="files"
      type="file"
      accept="image/*,video/*,.glb"
      multiple
      hidden
      @change=${onFiles}
    />
    <button class="drop" @click=${() => document.querySelector<HTMLElement>('#files')!.click()}>
      Choose or drop a picture, video or model
      <span class="small">Or several. Nothing leaves this browser.</span>
    </button>
    <div class="chips" role="group" aria-label="Samples">
      ${Object.entries(SAMPLES).map(([url, { label }]) =>
        chip(
          label,
          sources.some((source) => source.url === url),
          () => pickSample(store, url),
        ),
      )}
      ${chip('Your text', !sources.length, useText)}
    </div>
    ${sources.length ? nothing : textFields(store)}`;
}
