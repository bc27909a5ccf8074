// What scripts/shaders/plugin.mjs makes of the shaders folder.

declare module 'virtual:shaders/layout' {
  /** A bit for each `has(NAME)` in the shaders, under its name in lower case. */
  export const FEATURE_BITS: Record<string, number>;
  /** For each float of the uniforms, the name of the member that starts there, if one does. */
  export const UNIFORM_NAMES: string[];
  /** In the order of their bindings, from 1. */
  export const TEXTURE_NAMES: string[];
}

interface ShaderCode {
  /** In the ES modules, at first only what the magnet needs. */
  code: string;
  /** Completes `code`. Returns nothing if it is complete. */
  loadExtras: () => Promise<unknown> | undefined;
}

declare module 'virtual:shaders/wgsl' {
  const wgsl: ShaderCode;
  export default wgsl;
}

declare module 'virtual:shaders/glsl' {
  /** A shader is `code` and then one of the stages. */
  const glsl: ShaderCode & { stages: Record<string, string> };
  export default glsl;
}
