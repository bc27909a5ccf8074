// A zip of a page that works as it stands: on a server, and when it is double-clicked.
import { strToU8, zipSync } from 'fflate';
import type { Scene } from '../../scene/scene.js';
import { importMapScript, MODEL_SUPPORT, sideFilesIn } from '../../side-files.js';
import { matters, mayHaveModel, timelineOf } from '../state/relevance.js';
import { contentOf, escapeHtml, namesBeside } from './snippet.js';

export const FOLDER = 'pixel-blocks-page';
/** A page that is opened from disk can't load a module, so this one gets the classic script. */
const SCRIPT = 'pixel-blocks.js';
const COPIES = 'from-disk.js';

/** The page has a screen above the picture and one below. It opens on the picture, and says which way to go. */
function scrollingOf(scene: Scene): string {
  const [wholeFrom, wholeTo] = timelineOf(scene).intact;
  const ways = [wholeFrom > 0 && 'up', wholeTo < 1 && 'down'].filter(Boolean).join(' or ') || 'down';
  return `
<p style="position: fixed; bottom: 0; padding: 0.5em 1em; border-radius: 1em; color: #fff; background: #16131f; font-family: system-ui, sans-serif">Scroll ${ways} to play it</p>
<script>
  document.querySelector('pixel-blocks').scrollIntoView({ block: 'center' });
</script>
`;
}

function pageOf(scene: Scene, background: string): string {
  const { alt, text, trigger } = scene.settings;
  const scrolls = trigger === 'scroll' && matters(scene, 'trigger');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(alt || text || 'pixel-blocks')}</title>
<style>
  body { display: grid; grid-template-columns: minmax(0, 1fr); place-items: center; min-height: ${scrolls ? 300 : 100}vh; margin: 0; background: ${background}; }
</style>

<script src="${SCRIPT}" defer></script>
${contentOf(scene)}
${scrolls ? scrollingOf(scene) : ''}
<!-- A page that is opened from disk may not read the files beside it, so it gets copies. A server needs none of this. -->
<script>
  if (location.protocol === 'file:') document.write('<script src="${COPIES}"><\\/script>');
</script>
</html>
`;
}

function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** A module in a `data:` URL has no folder, so the files that it imports go inside it. */
async function moduleOf(name: string, support: Map<string, Blob>): Promise<string> {
  let code = await support.get(name)!.text();
  for (const inner of sideFilesIn(code)) code = code.replaceAll(`./${inner}`, await moduleOf(inner, support));
  return dataUrlOf(new Blob([code], { type: 'text/javascript' }));
}

/** A script that puts `data:` URLs in place of the page's files, before the element looks for them. */
async function copiesOf(
  files: Map<string, Blob>,
  modules: string[],
  support: Map<string, Blob>,
): Promise<string> {
  const copies = await Promise.all([...files].map(async ([name, file]) => [name, await dataUrlOf(file)]));
  const imports = await Promise.all(
    modules.map(async (name): Promise<[string, string]> => [name, await moduleOf(name, support)]),
  );
  return `// Copies of the files in this folder, for when index.html is opened from disk. A server doesn't need this file.
{
  const copies = new Map(${JSON.stringify(copies)});

  for (const element of document.querySelectorAll('pixel-blocks, pixel-blocks *')) {
    for (const name of ['src', 'shape', 'depth-map', 'data-pixel-blocks-slide']) {
      const copy = copies.get(decodeURIComponent(element.getAttribute(name)));
      if (copy) element.setAttribute(name, copy);
    }
  }
  ${importMapScript(imports)}
}
`;
}

/** By name. An object URL gives the visitor's file. */
async function fetchAll(names: Iterable<[url: string, name: string]>): Promise<Map<string, Blob>> {
  const fetchOne = async ([url, name]: [string, string]): Promise<[string, Blob]> => {
    const response = await fetch(url).catch(() => undefined);
    if (!response?.ok) throw new Error(`"${name}" could not be read, so no folder was made.`);
    return [name, await response.blob()];
  };
  return new Map(await Promise.all([...names].map(fetchOne)));
}

const fetchOurs = (names: string[]): Promise<Map<string, Blob>> =>
  fetchAll(names.map((name) => [name, name]));

/** With the files that these name in turn, as model support names its decoders. */
async function fetchModules(names: string[]): Promise<Map<string, Blob>> {
  const modules = await fetchOurs(names);
  const codes = await Promise.all([...modules.values()].map((module) => module.text()));
  return new Map([...modules, ...(await fetchOurs(codes.flatMap(sideFilesIn)))]);
}

export async function folderOf(scene: Scene, background: string): Promise<Blob> {
  const [files, script] = await Promise.all([fetchAll(namesBeside(scene)), fetchOurs([SCRIPT])]);
  // All but model support are small, and with them the page still works after its effect is changed by hand.
  const modules = sideFilesIn(await script.get(SCRIPT)!.text()).filter(
    (name) => name !== MODEL_SUPPORT || mayHaveModel(scene),
  );
  const support = await fetchModules(modules);
  const entries: Record<string, Uint8Array> = {};
  for (const [name, file] of [...files, ...script, ...support])
    entries[name] = new Uint8Array(await file.arrayBuffer());
  entries['index.html'] = strToU8(pageOf(scene, background));
  entries[COPIES] = strToU8(await copiesOf(files, modules, support));
  // Pictures and videos are compressed already, and the page would stand still while a large one was tried.
  return new Blob([zipSync({ [FOLDER]: entries }, { level: 0 }) as Uint8Array<ArrayBuffer>], {
    type: 'application/zip',
  });
}
