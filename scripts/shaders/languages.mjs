// The shaders' code as modules, in WGSL and in GLSL.
import { declarationsOf, neededBy, stubOf } from './declarations.mjs';
import { translateToGlsl, TYPE_NAMES } from './glsl.mjs';
import { renamer, squeeze } from './minify.mjs';

const BASIC_FEATURES = ['MAGNET', 'STATE', 'CARRY', 'OFFSETS', 'LARGE', 'BGRA'];
/** Entry points that only the other effects and shapes use. */
const EXTRA_ENTRY = /^(field|shape)[A-Z]/;

/**
 * `basic` with `stubs` runs the magnet, the default effect; with `extras` in place of the stubs, it runs
 * everything. Each is a list of names and texts. GLSL entry points are all called main, so they come apart.
 */
function codeOf({ shared, webgpu, webgl2 }, language, isSplit) {
  const rename = renamer(declarationsOf(shared + webgpu + webgl2));
  const all = declarationsOf(shared + (language === 'wgsl' ? webgpu : webgl2));
  const entries = all.filter(({ stage }) => stage);
  const stubs = isSplit ? all.flatMap((item) => stubOf(item, BASIC_FEATURES) ?? []) : [];
  const stubbed = all.map((item) => stubs.find(({ name }) => name === item.name) ?? item);
  const basic = neededBy(
    entries.filter(({ name }) => !isSplit || !EXTRA_ENTRY.test(name)),
    stubbed,
  );
  const extras = neededBy(entries, all).filter((item) => !basic.includes(item));
  const named = (list, textOf) => list.map((item) => [item.name, textOf(item)]);
  if (language === 'wgsl') {
    const wgslOf = (item) => squeeze(rename(item).text);
    const complete = basic.filter((item) => !stubs.includes(item));
    return { basic: named(complete, wgslOf), stubs: named(stubs, wgslOf), extras: named(extras, wgslOf) };
  }

  const translate = (list) => {
    const glsl = translateToGlsl(list.map(rename), rename(all.find(({ name }) => name === 'pointSize')).name);
    return (item) => glsl.get(rename(item).name) ?? '';
  };
  const [glslOf, glslOfStub] = [translate(neededBy(entries, all)), translate(basic)];
  const helperOf = (item) =>
    stubs.includes(item) ? `${glslOfStub(item).split('{')[0]};` : item.stage ? '' : glslOf(item);
  return {
    basic: [['', `${TYPE_NAMES}\n`], ...named(basic, helperOf)],
    stubs: named(stubs, glslOfStub),
    extras: named(extras, helperOf),
    stages: Object.fromEntries(named(entries, glslOf)),
  };
}

/** Both languages in one string, each declaration beside its twin. That gzips best. */
function woven(sources) {
  const wgsl = new Map(codeOf(sources, 'wgsl', false).basic);
  const pairs = codeOf(sources, 'glsl', false).basic.flatMap(([name, glsl]) => {
    const twin = wgsl.get(name) ?? '';
    wgsl.delete(name);
    return [twin, glsl];
  });
  return [...pairs, [...wgsl.values()].join('')].join('$');
}

/**
 * @param {{ shared: string, webgpu: string, webgl2: string }} sources
 * @param {string} name `wgsl` or `glsl`, either with `-extras`, or `woven`.
 * @param {boolean} isSplit
 */
export function codeModule(sources, name, isSplit) {
  if (name === 'woven') return `export default ${JSON.stringify(woven(sources))}.split('$');`;
  const [language, part] = name.split('-');
  const { basic, stubs, extras, stages } = codeOf(sources, language, isSplit);
  const quote = (list) => JSON.stringify(list.map(([, text]) => text).join(''));
  if (part) return `export default ${quote(extras)};`;
  const rest = stages ? `stages: ${JSON.stringify(stages)}` : '';
  if (!isSplit) {
    const code = `woven.filter((_, at) => at % 2 === ${+(language === 'glsl')}).join('')`;
    return `import woven from 'virtual:shaders/woven'; export default { code: ${code}, loadExtras() {}, ${rest} };`;
  }
  return `const basic = ${quote(basic)};
    let loading;
    const complete = (extras) => Object.assign(shaders, { code: basic + extras.default, isComplete: true });
    const loadExtras = () => (shaders.isComplete ? undefined : (loading ??= import('virtual:shaders/${language}-extras').then(complete)));
    const shaders = { code: basic + ${quote(stubs)}, loadExtras, ${rest} };
    export default shaders;`;
}
