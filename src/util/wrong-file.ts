/** What servers often send in place of the file that was asked for, by its first characters. */
const WRONG_FILES: [RegExp, string][] = [
  [/^\s*</, 'it is a web page. Check the address.'],
  [/^\s*\{/, 'it is JSON, but no glTF model. Check the address.'],
  [/^version http/, 'it is a Git LFS pointer. Run "git lfs pull" before publishing.'],
];

/** If the start of a file shows one of the usual mistakes, this returns what the file really is and how to fix that. */
export function wrongFileHint(start: string): string | undefined {
  return WRONG_FILES.find(([pattern]) => pattern.test(start))?.[1];
}
