// Runs one case, in a frame that the bench then throws away.
import { stageFor, type Stage } from './stage.js';
import { timeFrames } from './timing.js';
import type { ColdSpec, Contender, LoadSpec, RunCase, Spec, ToppleSpec, TransitionSpec } from './types.js';

async function createContender(
  spec: Exclude<Spec, LoadSpec | ColdSpec | ToppleSpec | TransitionSpec>,
  stage: Stage,
): Promise<Contender> {
  switch (spec.kind) {
    case 'page':
      return (await import('./contenders/page.js')).page(spec);
    case 'three-look':
      return (await import('./contenders/three-look/index.js')).threeLook(spec, stage);
    case 'ours':
      return (await import('./contenders/ours.js')).ours(spec, stage);
    case 'gather':
      return (await import('./contenders/gather.js')).gather(spec, stage);
    case 'three-webgl':
      return (await import('./contenders/three-webgl.js')).threeWebGl(spec, stage);
    case 'three-webgpu':
      return (await import('./contenders/three-webgpu.js')).threeWebGpu(spec, stage);
    case 'empty':
      return (await import('./contenders/empty-frame.js')).emptyFrame(stage);
    case 'pixi':
      return (await import('./contenders/pixi.js')).pixi(stage);
    case 'tsparticles':
      return (await import('./contenders/tsparticles.js')).tsparticles(stage);
  }
}

const measure: RunCase = async (spec, blocks, options) => {
  if (spec.kind === 'load') return (await import('./load.js')).timeLoad(spec, blocks, options);
  if (spec.kind === 'cold') return (await import('./cold.js')).timeColdStart(spec, options);
  if (spec.kind === 'transition') return (await import('./transition.js')).timeTransition(spec);
  if (spec.kind === 'topple') return (await import('./topple.js')).timeTopple(spec, blocks);
  const stage = stageFor(blocks, options.width);
  const contender = await createContender(spec, stage);
  const figures = await timeFrames(contender, options);
  return { blocks: stage.columns * stage.rows, ...figures, ...contender.inspect?.() };
};

/** A frame that fails on the GPU finishes at once, and would pass for a fast one. */
function watchDevices(fail: (error: Error) => void): void {
  if (!navigator.gpu) return;
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    const device = await requestDevice.call(this, descriptor);
    device.addEventListener('uncapturederror', ({ error }) => fail(new Error(error.message)));
    void device.lost.then(({ message }) => fail(new Error(`The device was lost: ${message}`)));
    return device;
  };
}

const runCase: RunCase = (spec, blocks, options) =>
  new Promise((resolve, reject) => {
    const warnings: string[] = [];
    console.warn = console.error = (...words) => warnings.push(words.join(' '));
    const fail = (error: unknown): void => reject([error, ...warnings].join(' '));
    addEventListener('error', ({ message }) => fail(message));
    addEventListener('unhandledrejection', ({ reason }) => fail(reason));
    watchDevices(fail);
    measure(spec, blocks, options).then((figures) => resolve({ ...figures, warnings }), fail);
  });

Object.assign(window, { runCase });
