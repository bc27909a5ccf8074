// Random sequences of what a page may do. `npm run test:fuzz` sets `fuzz`, for a long run.
import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { isChromium, rendered, screenshot, until } from '../support/browser.js';
import { held, loseContexts, loseGpu } from '../support/spy.js';
import { create } from '../support/element.js';
import { picture } from '../support/pictures.js';
import { colorAt } from '../support/pixels.js';

const { steps = 200, seed = 1 } = window.fuzz ?? {};
const STEPS_A_RUN = 25;

const PICTURES = [
  {
    width: 8,
    height: 8,
    colors: [
      [255, 0, 0],
      [0, 0, 255],
    ],
  },
  {
    width: 24,
    height: 8,
    colors: [
      [0, 255, 0],
      [0, 0, 0],
    ],
  },
  {
    width: 8,
    height: 16,
    colors: [
      [255, 255, 0],
      [255, 0, 255],
    ],
  },
].map((made) => ({
  ...made,
  url: picture(made.width, made.height, (x) => made.colors[+(x >= made.width / 2)]),
}));

/** The first value of each gives the plain picture. */
const VALUES = {
  effect: ['none', 'magnet', 'assemble', 'hold', 'sparkle', null],
  grid: [4, 8, 16, 9000, 0],
  fit: ['fill', 'cover', 'contain', '?'],
  backend: ['webgpu', 'webgl2', 'auto'],
  trigger: ['manual', 'visible', 'hover', 'click', 'scroll'],
  progress: [1, 0, 0.5],
  paused: ['', null],
  loop: [null, ''],
  controls: [null, ''],
  motion: ['always', 'never'],
  rest: ['blocks', 'image'],
  transition: ['none', 'morph'],
  quality: ['full', 'auto'],
  loading: ['eager', 'lazy'],
  text: [null, 'Hi'],
  bleed: [0.15, 0, 1],
  hidden: [null, ''],
};
/** These may hide or move the picture, so a run ends by putting them right. The rest stay as chance left them. */
const DECISIVE = ['effect', 'grid', 'fit', 'controls', 'hidden'];

const setAttribute = (element, name, value) =>
  value === null ? element.removeAttribute(name) : element.setAttribute(name, value);

const ACTIONS = {
  set: ({ element }, name, value) => setAttribute(element, name, value),
  show(run, index) {
    run.picture = PICTURES[index];
    setAttribute(run.element, 'src', run.picture?.url ?? (index % 2 ? 'data:,' : null));
  },
  resize: ({ element }, width, height) =>
    Object.assign(element.style, { width: `${width}px`, height: `${height}px` }),
  remove: ({ element }) => element.remove(),
  add: ({ element }) => document.body.prepend(element),
  clone(run) {
    const clone = run.element.cloneNode();
    run.element.replaceWith(clone);
    run.element = clone;
  },
  toggleNeighbour: ({ neighbour }) =>
    neighbour.isConnected ? neighbour.remove() : document.body.append(neighbour),
  // Only Chromium can lose a device in mid-frame.
  lose: isChromium ? loseGpu : loseContexts,
  point: ({ element }, x) => (element.pointers = x ? [{ x: x / 4, y: 0.5 }] : []),
  call: ({ element }, method) => element[method](...(method === 'advance' ? [0.05] : [])),
};
const WAITS = {
  none: () => {},
  microtask: () => Promise.resolve(),
  task: () => new Promise((resolve) => setTimeout(resolve)),
  frame: () => rendered(1),
  ready: ({ element }) => element.isConnected && element.ready,
};

const action = (weight, name, ...parameters) => ({
  weight,
  arbitrary: fc.tuple(fc.constant(name), ...parameters),
});
const step = fc.tuple(
  fc.oneof(
    ...Object.entries(VALUES).map(([name, values]) =>
      action(1, 'set', fc.constant(name), fc.constantFrom(...values)),
    ),
    action(5, 'show', fc.nat(PICTURES.length + 1)),
    action(4, 'resize', fc.nat(80), fc.nat(80)),
    action(2, 'remove'),
    action(4, 'add'),
    action(1, 'clone'),
    action(2, 'toggleNeighbour'),
    action(3, 'lose'),
    action(2, 'point', fc.nat(3)),
    action(4, 'call', fc.constantFrom('play', 'reverse', 'pause', 'reset', 'advance', 'toBlob')),
  ),
  fc.constantFrom(...Object.keys(WAITS)),
);

async function expectPicture(run) {
  const { element } = run;
  for (const name of DECISIVE) setAttribute(element, name, VALUES[name][0]);
  if (!run.picture) ACTIONS.show(run, 0);
  if (!element.isConnected) ACTIONS.add(run);
  ACTIONS.resize(run, 48, 32);
  // News of a loss may still be on its way.
  await until(async () => {
    await element.advance(10);
    const seen = await screenshot(element);
    run.seen = [colorAt(seen, 6, 16), colorAt(seen, 42, 16)].map((color) => color.slice(0, 3));
    return `${run.seen}` === `${run.picture.colors}`;
  }).catch(() => expect(run.seen).to.eql(run.picture.colors));
  // The plain picture is right only when the GPU has been given up, which takes six losses.
  if (run.losses < 6) expect(await element.ready, 'blocks').to.be.true;
}

describe(`${steps} random steps from seed ${seed}, on webgpu and webgl2`, () => {
  it('leave nothing uncaught, the right picture, and no GPU object', async function () {
    this.timeout(60_000 + steps * 300);
    const before = held();
    const property = fc.asyncProperty(
      fc.constantFrom(...VALUES.backend),
      fc.array(step, { minLength: STEPS_A_RUN, maxLength: STEPS_A_RUN }),
      async (backend, sequence) => {
        const start = {
          backend,
          src: PICTURES[0].url,
          grid: 4,
          effect: 'none',
          style: 'width:32px;height:32px',
        };
        const run = { element: create(start), neighbour: create(start), picture: PICTURES[0], losses: 0 };
        const promises = [];
        try {
          ACTIONS.add(run);
          for (const [[name, ...parameters], wait] of sequence) {
            const result = ACTIONS[name](run, ...parameters);
            if (name === 'lose') run.losses += result;
            promises.push(result);
            await WAITS[wait](run);
          }
          await expectPicture(run);
        } finally {
          run.element.remove();
          run.neighbour.remove();
        }
        await until(() => `${held()}` === `${before}`).catch(() => expect(held()).to.eql(before));
        let isSettled = false;
        Promise.all(promises).then(() => (isSettled = true));
        await until(() => isSettled);
      },
    );
    await fc.assert(property, {
      seed,
      numRuns: Math.ceil(steps / STEPS_A_RUN),
      endOnFailure: true,
      includeErrorInReport: true,
    });
  });
});
