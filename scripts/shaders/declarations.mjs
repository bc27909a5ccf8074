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

/** An effect that leaves its second argument, a pose or a motion, as it is. @param {Declaration} effect */
export function stubOf({ name, text }) {
  const head = /^[^{]*/.exec(text)[0];
  return { name, text: `${head}{\n  return ${localsOf(head)[1]};\n}` };
}
