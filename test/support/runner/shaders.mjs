import { translateEffect } from '../../../scripts/shaders/effect.mjs';

/** Lets a test translate an effect's WGSL, as the build of a page would. */
export function shadersPlugin() {
  return {
    name: 'shaders',
    executeCommand: ({ command, payload }) =>
      command === 'translate' ? translateEffect(payload, 'test.wgsl') : undefined,
  };
}
