// The modules that the classic script loads when it needs them. A page on disk and a sandboxed frame may not load a
// module from beside themselves, so they get copies through an import map.

export const MODEL_SUPPORT = 'pixel-blocks-models.js';
/** These serve `transfer()` and its kin, which no scene calls. */
const FOR_ELEMENTS = ['pixel-blocks-capture.js', 'pixel-blocks-transitions.js'];

/** The side files that a script names, and that a scene may need. */
export function sideFilesIn(code: string): string[] {
  const names = new Set(code.match(/pixel-blocks-[\w-]+\.js(?=["'`])/g));
  return [...names].filter((name) => !FOR_ELEMENTS.includes(name));
}

/** A statement for a classic script. `copies` has the `data:` URL of each side file, by its name. */
export function importMapScript(copies: [name: string, url: string][]): string {
  const map = JSON.stringify({
    imports: Object.fromEntries(copies.map(([name, url]) => [`./${name}`, url])),
  });
  return `document.head.append(Object.assign(document.createElement('script'), { type: 'importmap', text: JSON.stringify(${map}) }));`;
}
