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
  export const wgsl: string, glsl: string[];
}

declare module '*.wgsl?passes' {
  /** The GLSL is by entry point. */
  export const wgsl: string, glsl: Record<string, string>;
}

declare module 'virtual:shaders/layout' {
  // shaders/library/constants.wgsl declares and explains these.
  export const TILE: number, TILES_A_ROW: number, SPARE: number, HEAP_COLUMNS: number, EYE_DISTANCE: number;
  export const MAX_POINTERS: number, EFFECT_FLOATS: number, EFFECT_VECTORS: number;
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
  /** What effects may call. */
  export const library: string;
  export const core: string;
}

declare module 'virtual:shaders/glsl' {
  /** What effects may call. */
  export const library: string;
  export const declarations: string[];
  /** For each entry point, the declarations that it needs, each as the step from the index of the one before. */
  export const stages: Record<string, number[]>;
}
