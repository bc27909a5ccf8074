// Joins the shaders of some effects to the core's. shaders/linked.wgsl declares the functions written here.
import { EFFECT_FLOATS } from 'virtual:shaders/layout';

/** An effect's WGSL, as `pixel-blocks/vite` or the `pixel-blocks` command has translated it. */
export interface EffectShader {
  format: number;
  /** The functions that it offers to the core. */
  hooks: string[];
  /** The members of its `Uniforms`, in order. */
  uniforms: string[];
  wgsl: string;
  glsl: string[];
}

export type ShaderCode = Pick<EffectShader, 'uniforms' | 'wgsl' | 'glsl'>;

/**
 * - `leaving` takes blocks from home, and `arriving` brings them there, in a step of the timeline.
 * - `changing` takes them to the next source, and `waiting` is a step in which nothing moves.
 * - `live` moves them all the time, and `force` gives them a velocity.
 */
export type EffectKind = 'leaving' | 'arriving' | 'changing' | 'waiting' | 'live' | 'force';

export interface LinkedEffect {
  /** A number that is unique to this definition, even if another has the same name. */
  id: number;
  kind: EffectKind;
  shader: Omit<EffectShader, keyof ShaderCode>;
  /** An effect is linked only once its code has loaded. */
  code: { module?: ShaderCode };
  /** It ships with the element, so a browser that refuses its shader is at fault, and not the page. */
  isOurs: boolean;
  /**
   * Disables the effect, as when its shader doesn't compile in this browser. `place` says where the fault is, such as
   * "line 12".
   */
  turnOff(place: string, cause: string): void;
}

/** The features and effects that a shader is compiled with. Each combination is compiled separately. */
export interface Program {
  /** The `has(…)` switches that are on. */
  features: number;
  effects: LinkedEffect[];
}

export function keyOf({ features, effects }: Program): string {
  return `${features} ${effects.map(({ id }) => id)}`;
}

/**
 * The few differences between WGSL and GLSL that the generated code must allow for. A parameter is a name and a type.
 */
const SYNTAX = {
  wgsl: {
    frame: 'frame',
    head: (name: string, result: string, parameters: string[][]) =>
      `fn ${name}(${parameters.map((parameter) => parameter.join(':'))})->${result}`,
    variable: () => 'var',
    own: ({ wgsl }: ShaderCode) => [wgsl],
  },
  glsl: {
    frame: '_frame',
    head: (name: string, result: string, parameters: string[][]) =>
      `${result} pb_${name}(${parameters.map(([name, type]) => `${type} ${name}`)})`.replace(
        /(vec\d)f/g,
        '$1',
      ),
    variable: (type: string) => type,
    own: ({ glsl }: ShaderCode) => glsl,
  },
};

export type Language = keyof typeof SYNTAX;

/** Returns an effect's code with its id in every name, so that two effects can't clash. */
export function ownCode(language: Language, { id, code }: LinkedEffect): string[] {
  return SYNTAX[language].own(code.module!).map((text) => text.replace(/\bown_/g, `effect${id}_`));
}

/** The effects' own code, and the functions through which the core calls it. */
export function link(language: Language, effects: LinkedEffect[]): string {
  const { frame, head, variable } = SYNTAX[language];
  const float = (effect: LinkedEffect, index: number): string => {
    const at = effects.indexOf(effect) * EFFECT_FLOATS + index;
    return `${frame}.effects[${at >> 2}].${'xyzw'[at & 3]}`;
  };
  const call = (effect: LinkedEffect, hook: string, values: string): string => {
    const members = effect.code.module!.uniforms.map((_, index) => float(effect, index + 1));
    const uniforms = members.length ? `,effect${effect.id}_Uniforms(${members})` : '';
    return `effect${effect.id}_${hook}(${values}${uniforms})`;
  };
  const having = (hook: string): LinkedEffect[] =>
    effects.filter(({ shader }) => shader.hooks.includes(hook));
  const timed = (kind: EffectKind, hook: string, values: string): string[] =>
    effects
      .filter((effect) => effect.kind === kind)
      .map((effect) => `if(${float(effect, 0)}>0.0){value=${call(effect, hook, values)};}`);
  const chain = (name: string, type: string, statements: string[], more: string[][] = []): string =>
    `${head(name, type, [['block', 'Block'], ['start', type], ...more])}{
      ${variable(type)} value=start;${statements.join('')}return value;}`;

  const live = effects.filter(({ kind }) => kind === 'live');
  const integrator = having('integrate').at(-1);
  const filler = having('fillField').at(-1);
  const spring = `${language === 'glsl' ? 'pb_' : ''}spring(value,${frame}.seconds)`;
  return [
    // The translator may have put the same helper function into several effects, so duplicates are removed.
    ...new Set(effects.flatMap((effect) => ownCode(language, effect))),
    // Effects that move blocks away add up. An effect that brings them home starts from the result.
    chain(
      'timedEffects',
      'Pose',
      [
        ...timed('leaving', 'displace', 'block,value'),
        ...timed('arriving', 'travel', 'block,value,start'),
        ...timed('changing', 'travel', 'block,value,next'),
      ],
      [['next', 'Pose']],
    ),
    chain(
      'liveEffects',
      'Pose',
      live.map((effect) => `value=${call(effect, 'displace', 'block,value')};`),
    ),
    chain('forceEffects', 'Motion', [
      ...having('push').map((effect) => `value=${call(effect, 'push', 'block,value')};`),
      `value=${integrator ? call(integrator, 'integrate', 'block,value') : spring};`,
    ]),
    head('effectField', 'vec4f', [['place', 'vec3f']]),
    `{return ${filler ? call(filler, 'fillField', 'place') : 'place.xyzz'};}`,
  ].join('\n');
}
