/** Time for a browser that first asks where to save. */
const KEEP_MS = 60_000;

export function save(blob: Blob): void {
  const href = URL.createObjectURL(blob);
  const download = `pixel-blocks.${blob.type.split('/')[1]}`;
  Object.assign(document.createElement('a'), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}
