/** The properties by which a box changes the look of all that it paints, each with the value that does nothing. */
const EFFECTS = { opacity: '1', filter: 'none', 'clip-path': 'none', '-webkit-mask-image': 'none' };
const TRANSFORMS = {
  transform: 'none',
  translate: 'none',
  rotate: 'none',
  scale: 'none',
  perspective: 'none',
};
/** These matter only together with one of the above. */
const MODIFIERS = [
  // Chrome before 120 knows a mask only with the prefix, which every browser takes.
  ...['size', 'position', 'repeat', 'origin', 'clip'].map((part) => `-webkit-mask-${part}`),
  ...['mask-mode', 'mask-composite'],
  ...['transform-origin', 'transform-style', 'perspective-origin', 'backface-visibility'],
];

/** The CSS that would fade, filter, mask and transform another box of the same size in the same way. */
export function effectsCssOf(style: CSSStyleDeclaration, withTransforms = true): string {
  const names = Object.entries({ ...EFFECTS, ...(withTransforms && TRANSFORMS) })
    .filter(([name, neutral]) => (style.getPropertyValue(name) || neutral) !== neutral)
    .map(([name]) => name);
  const all = names.length ? [...names, ...MODIFIERS] : [];
  return all.map((name) => `${name}:${style.getPropertyValue(name)};`).join('');
}
