// A zip of a page that works as it stands: on a server, and when it is double-clicked.
import { strToU8, zipSync } from 'fflate';
import type { Scene } from '../../scene/scene.js';
import { matters, mayHaveModel } from '../state/relevance.js';
import { escapeHtml, namesBeside, SCRIPT, tagOf } from './snippet.js';

/** The files that the script fetches when it needs them. The build fills this in. */
declare const CHUNK_FILES: string[];

const FOLDER = 'pixel-blocks';
const COPIES = 'from-disk.js';

function pageOf(scene: Scene, background: string): string {
  const { alt, text, trigger } = scene.settings;
  const scrolls = trigger === 'scroll' && matters(scene, 'trigger');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(alt || text || FOLDER)}</title>
<style>
  body { display: grid; grid-template-columns: minmax(0, 1fr); place-items: center; min-height: ${scrolls ? 300 : 100}vh; margin: 0; background: ${background}; }
</style>

<script src="${SCRIPT}" defer></script>
${tagOf(scene)}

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

/** A script that puts `data:` URLs in place of the page's files, before the element looks for them. */
async function copiesOf(files: Map<string, Blob>, chunks: Map<string, Blob>): Promise<string> {
  const copies: Record<string, string> = {};
  const imports: Record<string, string> = {};
  for (const [name, file] of files) copies[name] = await dataUrlOf(file);
  for (const [name, chunk] of chunks) {
    // A module in a data: URL has no folder, so it names the others without one.
    const code = (await chunk.text()).replaceAll('./pixel-blocks-', 'pixel-blocks-');
    imports[name] = await dataUrlOf(new Blob([code], { type: 'text/javascript' }));
  }
  return `// Copies of the files in this folder, for when index.html is opened from disk. A server doesn't need this file.
{
  const copies = new Map(${JSON.stringify(Object.entries(copies))});
  const imports = ${JSON.stringify(imports)};

  for (const element of document.querySelectorAll('pixel-blocks, pixel-blocks *')) {
    for (const name of ['src', 'shape', 'depth-map']) {
      const copy = copies.get(decodeURIComponent(element.getAttribute(name)));
      if (copy) element.setAttribute(name, copy);
    }
  }
  for (const name of Object.keys(imports)) imports['./' + name] = imports[name];
  const map = Object.assign(document.createElement('script'), { type: 'importmap', text: JSON.stringify({ imports }) });
  document.head.append(map);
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

export async function folderOf(scene: Scene, background: string): Promise<Blob> {
  const ours = (names: string[]): Promise<Map<string, Blob>> => fetchAll(names.map((name) => [name, name]));
  const [files, script, chunks] = await Promise.all([
    fetchAll(namesBeside(scene)),
    ours([SCRIPT]),
    ours(mayHaveModel(scene) ? CHUNK_FILES : []),
  ]);
  const entries: Record<string, Uint8Array> = {};
  for (const [name, file] of [...files, ...script, ...chunks])
    entries[name] = new Uint8Array(await file.arrayBuffer());
  entries['index.html'] = strToU8(pageOf(scene, background));
  entries[COPIES] = strToU8(await copiesOf(files, chunks));
  // Pictures and videos are compressed already, and the page would stand still while a large one was tried.
  return new Blob([zipSync({ [FOLDER]: entries }, { level: 0 }) as Uint8Array<ArrayBuffer>], {
    type: 'application/zip',
  });
}
