// What scripts/shaders/ makes of the WGSL files.

declare module '*.wgsl' {
  const shader: import('./core/link.js').EffectShader;
  export default shader;
}

declare module '*.wgsl?whole' {
  export { default } from '*.wgsl';
}

declare module '*.wgsl?outline' {
  export { default } from '*.wgsl';
}

declare module '*.wgsl?code' {
  export const uniforms: string[], wgsl: string, glsl: string[];
}

declare module '*.wgsl?passes' {
  /** The GLSL is by entry point. */
  export const wgsl: string, glsl: Record<string, string>;
}

declare module 'virtual:shaders/layout' {
  // shaders/library/constants.wgsl declares and explains these.
  export const TILE: number, TILES_A_ROW: number, SPARE: number, HEAP_COLUMNS: number, EYE_DISTANCE: number;
  export const MAX_POINTERS: number, EFFECT_FLOATS: number, EFFECT_VECTORS: number, COPY_ROWS: number;
  export const CUBE_INDICES: number, DRAW_WORDS: number, PATCH: number, PICTURE_PATCHES: number;
  /** How many effects the uniforms have room for. */
  export const MAX_EFFECTS: number;
  /** The bits of shaders/library/features.wgsl, under their names in lower case. */
  export const FEATURE: Record<string, number>;
  export const UNIFORM_FLOATS: number;
  /** The float at which each member of `Frame` starts. */
  export const UNIFORM_OFFSETS: Record<string, number>;
  export const TEXTURES: { name: string; holdsWords: boolean }[];
}

declare module 'virtual:shaders/wgsl' {
  const shaders: { core: string };
  export default shaders;
}

/** What effects may call, as `wgsl-library` and `glsl-library`. */
declare module 'virtual:shaders/*-library' {
  const library: { code: string };
  export default library;
}

declare module 'virtual:shaders/glsl' {
  const shaders: {
    /** Each has a line of its own. */
    declarations: string;
    /** For each entry point, a 1 for each declaration that it needs, and a 0 for each other. */
    stages: Record<string, string>;
  };
  export default shaders;
}
