// The snippet, and the buttons that copy or save the scene.
import { html, nothing, render, type TemplateResult } from 'lit';
import type { PixelBlocks } from 'pixel-blocks';
import { guessKind, type Scene } from '../scene/scene.js';
import { linkTo } from './address.js';
import { say, sayBriefly } from './notice.js';
import { NOTHING_TO_SAVE, save } from './save.js';
import { iframeOf, snippetOf } from './snippet.js';
import type { Store } from './store.js';

/** Tag names and values. Those have no raw quotes or brackets, so this can't be misled. */
function coloured(snippet: string): unknown[] {
  return snippet
    .split(/("[^"]*"|(?<=<\/?)[\w-]+)/)
    .map((part, index) =>
      index % 2 ? (part[0] === '"' ? html`<i>${part}</i>` : html`<b>${part}</b>`) : part,
    );
}

function needs({ sources, settings: { shape = '' } }: Scene): TemplateResult {
  const meshes = guessKind({ url: shape }) === 'model' ? [{ url: shape, file: undefined }] : [];
  const used = [...sources, ...meshes];
  const local = used.filter(({ url, file }) => file || !/[/:]/.test(url));
  const link = (name: string): TemplateResult => html`<a href=${name} download>${name}</a>`;
  return html`Paste it into your page, and put these beside it:
  ${link('pixel-blocks.js')}${local.map(({ url, file }) => html`, ${file?.name ?? link(url)}`)}${
    used.some((source) => guessKind(source) === 'model')
      ? html`, <a href="index.html#download">the model files</a>`
      : nothing
  }.`;
}

async function copy(text: string, message: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    sayBriefly(message);
  } catch {
    say(`The browser keeps this page from the clipboard. Copy this by hand: ${text}`);
  }
}

export function showOutput(element: PixelBlocks, store: Store): void {
  const hasFiles = (): boolean => store.scene.sources.some(({ file }) => file);
  const actions: Record<string, () => unknown> = {
    'copy-snippet': () => copy(snippetOf(store.scene), 'Snippet copied.'),
    'copy-link': () =>
      copy(
        linkTo(store.scene),
        hasFiles() ? 'Link copied, with the settings but not your file.' : 'Link copied.',
      ),
    'copy-iframe': () =>
      hasFiles()
        ? say('An iframe needs its picture on the web. Upload the file, and type its address under src.')
        : copy(iframeOf(store.scene, element.offsetWidth, element.offsetHeight), 'Iframe copied.'),
    'save-png': async () => {
      const picture = await element.toBlob();
      if (picture) save(picture);
      else say(NOTHING_TO_SAVE);
    },
  };
  for (const [id, action] of Object.entries(actions))
    document.getElementById(id)!.addEventListener('click', action);
  store.subscribe(() => {
    render(coloured(snippetOf(store.scene)), document.querySelector<HTMLElement>('#snippet')!);
    render(needs(store.scene), document.querySelector<HTMLElement>('#needs')!);
  });
}
