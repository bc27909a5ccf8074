// What every element needs once it has blocks. It is one download, which element/chunks.ts asks for.
export { VisitorInput } from './element/visitor-input.js';
export { Runtime } from './runtime/index.js';
