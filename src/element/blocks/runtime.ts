// The entry of the chunk that every element needs once it has blocks: the controller, with the runtime behind it.
export { BlocksController } from './controller.js';
export { GPU } from '../../runtime/gpu.js';
