// What both the reader of a text and its painter need to know of its letters.

const MAX_CHARACTERS = 2000;

/** The properties that decide how letters look, besides where they lie. */
export const LETTER_STYLE = [
  'fontFamily',
  'fontSize',
  'fontStyle',
  'fontWeight',
  'fontVariantCaps',
  'fontStretch',
  'color',
  'webkitTextFillColor',
  'webkitTextStrokeWidth',
  'webkitTextStrokeColor',
  'paintOrder',
  'textShadow',
  'textTransform',
  'textOrientation',
  'writingMode',
  'direction',
] as const;

export function isTooLong(text: string): boolean {
  return text.length > MAX_CHARACTERS && [...text.slice(0, 2 * MAX_CHARACTERS + 2)].length > MAX_CHARACTERS;
}

/** The rectangles that a part of a node takes in the viewport, one or more for each line. */
export function rectsOf(node: Text, start = 0, end = node.length): DOMRect[] {
  const range = node.ownerDocument.createRange();
  range.setStart(node, start);
  range.setEnd(node, end);
  return [...range.getClientRects()].filter(({ width, height }) => width && height);
}
