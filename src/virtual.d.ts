// What scripts/shaders/plugin.mjs makes of the shaders folder.

declare module 'virtual:shaders/layout' {
  /** A bit for each `has(NAME)` in the shaders, under its name in lower case. */
  export const FEATURE_BITS: Record<string, number>;
  export const UNIFORM_OFFSETS: Record<string, number>;
  export const UNIFORM_FLOATS: number;
  /** In the order of their bindings, from 1. */
  export const TEXTURE_NAMES: string[];
}

// `basic` with `stubs` runs the magnet. With the extras in place of the stubs, it runs everything.
declare module 'virtual:shaders/wgsl' {
  const code: { basic: string; stubs: string };
  export default code;
}

declare module 'virtual:shaders/glsl' {
  const code: { basic: string; stubs: string; stages: Record<string, string> };
  export default code;
}

declare module 'virtual:shaders/*-extras' {
  const code: string;
  export default code;
}
