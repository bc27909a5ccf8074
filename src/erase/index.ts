// The chunk of the effect `erase`.
export { glsl, uniforms, wgsl } from '../effects/erase.wgsl?code';
export { Eraser } from './eraser.js';
