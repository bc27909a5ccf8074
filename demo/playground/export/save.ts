/** Time for a browser that first asks where to save. */
const KEEP_MS = 60_000;

export function save(blob: Blob, name = 'pixel-blocks'): void {
  const href = URL.createObjectURL(blob);
  const download = `${name}.${blob.type.split('/')[1]}`;
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
