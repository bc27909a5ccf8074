// The values that the WebGPU standard fixes. Unlike the browser's constants, they minify to numbers.

export const BUFFER_COPY_SRC = 4;
export const BUFFER_COPY_DST = 8;
export const BUFFER_INDEX = 16;
export const BUFFER_UNIFORM = 64;
export const BUFFER_STORAGE = 128;
export const BUFFER_INDIRECT = 256;

export const TEXTURE_COPY_DST = 2;
export const TEXTURE_BINDING = 4;
export const TEXTURE_STORAGE = 8;
export const TEXTURE_ATTACHMENT = 16;

export const STAGE_COMPUTE = 4;
/** Vertex, fragment and compute. */
export const STAGE_ALL = 7;
