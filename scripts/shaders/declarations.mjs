// WGSL as a list of top-level declarations.

/** @typedef {{ name: string, text: string, stage?: string }} Declaration */

/** @param {string} source @returns {Declaration[]} */
export function declarationsOf(source) {
  const texts = source
    .replace(/\/\/.*/g, '')
    .match(/^(@.*\n)??(fn |struct ).*[^]*?^\}|^(@group|const|var).*;/gm);
  return texts.map((text) => ({
    text,
    name: /\b(?:fn|struct|const|var(?:<.*?>)?) (\w+)/.exec(text)[1],
    stage: /^@(vertex|fragment|compute)/.exec(text)?.[1],
  }));
}

/**
 * The roots and all that they use, each after what it uses.
 * @param {Declaration[]} roots @param {Declaration[]} all
 */
export function neededBy(roots, all) {
  const seen = new Set();
  const visit = (declaration) => {
    if (seen.has(declaration)) return [];
    seen.add(declaration);
    const used = declaration.text.match(/(?<![.\w])\w+\b(?!:)/g);
    const locals = localsOf(declaration.text);
    return [
      ...all.filter(({ name }) => used.includes(name) && !locals.includes(name)).flatMap(visit),
      declaration,
    ];
  };
  return roots.flatMap(visit);
}

/** A function's parameters and variables, in order. @param {string} text @returns {string[]} */
export function localsOf(text) {
  return /\bfn /.test(text) ? [...new Set(text.match(/(?<=\b(?:let|var) )\w+|\w+(?=: )/g))] : [];
}

/**
 * A function without the statements that only other features than these reach; nothing if it has none.
 * @param {Declaration} declaration @param {string[]} features
 */
export function stubOf({ name, text, stage }, features) {
  const guarded = /^ {2}if \(has\((\w+)\)(\)| &&).*(\}|\{\n[^]*?^ {2}\})\n/gm;
  const stub = text.replace(guarded, (statement, feature) => (features.includes(feature) ? statement : ''));
  return stub === text || stage ? undefined : { name, text: stub };
}
