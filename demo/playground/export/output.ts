// The snippet, and the buttons that copy or download the scene.
import { html, render, type TemplateResult } from 'lit';
import type { PixelBlocks } from 'pixel-blocks';
import { fileNameOf, type Scene, type SceneSource } from '../../scene/scene.js';
import { type Offer, say, sayBriefly } from '../notice.js';
import { backdropColor } from '../preview/backdrop.js';
import { linkTo } from '../state/address.js';
import { withSettings } from '../state/edits.js';
import { matters } from '../state/relevance.js';
import type { Store } from '../state/store.js';
import { measure } from './natural-size.js';
import { save } from './save.js';
import { iframeOf, namesBeside, snippetOf } from './snippet.js';

/** Tag names and values. Those have no raw quotes or brackets, so this can't be misled. */
function coloured(snippet: string): unknown[] {
  return snippet
    .split(/("[^"]*"|(?<=<\/?)[\w-]+)/)
    .map((part, index) =>
      index % 2 ? (part[0] === '"' ? html`<i>${part}</i>` : html`<b>${part}</b>`) : part,
    );
}

function needs(scene: Scene): TemplateResult {
  const files = [...namesBeside(scene)].map(
    ([url, name]) => html`, <a href=${url} download=${name}>${name}</a>`,
  );
  return html`The folder has it all. The snippet needs a web server, and these beside your page:
    <a href="pixel-blocks.zip" download>pixel-blocks.zip</a> (unzipped)${files}.`;
}

/** The snippet states the size of the first source, so it is written again once that is known. */
function showSnippet(store: Store): void {
  const code = document.querySelector<HTMLElement>('#snippet')!;
  const write = (): unknown => render(coloured(snippetOf(store.scene)), code);
  let first: SceneSource | undefined;
  store.subscribe(async () => {
    write();
    const [source] = store.scene.sources;
    if (source === first) return;
    first = source;
    code.setAttribute('aria-busy', `${!!source}`);
    if (source) await measure(source);
    if (source !== first) return;
    code.setAttribute('aria-busy', 'false');
    write();
  });
}

const hasFiles = ({ sources }: Scene): boolean => sources.some(fileNameOf);

/** A `caveat` is worth more than a moment. */
async function copy(what: string, text: string, caveat = '', offer?: Offer): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    say('output', caveat && `${what} copied. ${caveat}`, offer);
    if (!caveat) sayBriefly(`${what} copied.`);
  } catch {
    say('output', `The browser keeps this page from the clipboard. Copy this by hand: ${text}`);
  }
}

function copyIframe(scene: Scene, { offsetWidth: width, offsetHeight: height }: PixelBlocks): unknown {
  if (hasFiles(scene))
    return say(
      'output',
      'An iframe needs its picture on the web. Put your file there and give its address, or download the folder.',
    );
  if (!width || !height || document.querySelector('#stage :is(:state(loading), :state(error))'))
    return say('output', 'The iframe takes its shape from the picture, and none shows yet.');
  const scrolls = scene.settings.trigger === 'scroll' && matters(scene, 'trigger');
  const caveats = [
    scrolls &&
      "An iframe can't follow its page's scrolling, so this one plays when it is first seen. The snippet can.",
    scene.settings['topple-onto'] &&
      matters(scene, 'topple-onto') &&
      "Blocks can't leave an iframe, so these land in their own box.",
  ];
  const framed = scrolls ? withSettings(scene, { trigger: undefined }) : scene;
  return copy('Iframe', iframeOf(framed, { width, height }), caveats.filter(Boolean).join(' '));
}

async function downloadFolder(scene: Scene): Promise<void> {
  try {
    const { FOLDER, folderOf } = await import('./folder.js');
    save(await folderOf(scene, backdropColor()), FOLDER);
    say('output', '');
    sayBriefly('Unzip it, then open index.html or upload the folder.');
  } catch (error) {
    say('output', (error as Error).message);
  }
}

export function showOutput(element: PixelBlocks, store: Store): void {
  const actions: Record<string, (scene: Scene) => unknown> = {
    download: downloadFolder,
    'copy-snippet': (scene) =>
      copy('Snippet', snippetOf(scene), 'It needs a web server. To double-click a page, use the folder.', {
        label: 'Get the folder',
        accept: () => downloadFolder(store.scene),
      }),
    'copy-link': (scene) =>
      copy(
        'Link',
        linkTo(scene),
        hasFiles(scene) ? 'Others will get your settings, but not your files.' : '',
      ),
    'copy-iframe': (scene) => copyIframe(scene, element),
  };
  for (const [id, action] of Object.entries(actions))
    document.getElementById(id)!.addEventListener('click', () => action(store.scene));
  showSnippet(store);
  store.subscribe(() => render(needs(store.scene), document.querySelector<HTMLElement>('#needs')!));
}
