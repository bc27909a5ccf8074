// Tests use the built package, as a page would.
import type { PixelBlocks } from '../../src/index.js';
import '../../dist/esm/index.js';
import { solid } from './pictures.js';

export type { PixelBlocks };

const mounted = new Set<Element>();
afterEach(() => {
  for (const element of mounted) element.remove();
  mounted.clear();
});

let backendUnderTest = 'auto';

/**
 * An element that is not yet in the page. It is paused, so that only `advance` moves its clock. It has no shadows
 * unless a test asks with `shadow: null`, as they would count as ink, and are slow in software. It shows its blocks
 * at rest too, unless a test asks with `rest: null`, or a screenshot would judge the browser's own picture.
 */
export function create(attributes = {}) {
  const element = document.createElement('pixel-blocks');
  const all = {
    backend: backendUnderTest,
    quality: 'full',
    motion: 'always',
    paused: '',
    shadow: 0,
    rest: 'blocks',
    ...attributes,
  };
  for (const [name, value] of Object.entries(all)) if (value !== null) element.setAttribute(name, `${value}`);
  mounted.add(element);
  return element;
}

/** Resolves once its blocks are drawn. */
export async function mount(attributes = {}, properties = {}) {
  const element = document.body.appendChild(Object.assign(create(attributes), properties));
  if (!(await element.ready)) throw new Error(`No blocks for ${JSON.stringify(attributes).slice(0, 200)}`);
  return element;
}

/** Runs a suite on each back end. An idle element keeps the device, and so the compiled shaders, alive. */
export function onBothBackends(title: string, suite: (backend: string) => void) {
  for (const backend of ['webgpu', 'webgl2']) {
    describe(`${title} (${backend})`, () => {
      let keeper: PixelBlocks;
      before(async () => {
        backendUnderTest = backend;
        keeper = await mount({ src: solid(1, 1, 'red'), effect: 'none', grid: 1 });
        keeper.style.position = 'fixed';
        mounted.delete(keeper);
        if (keeper.currentBackend !== backend) throw new Error(`This browser has no ${backend}.`);
      });
      after(() => {
        backendUnderTest = 'auto';
        keeper?.remove();
      });
      suite(backend);
    });
  }
}

export const partOf = (element, name) => element.shadowRoot.querySelector(`[part=${name}]`);

/** Whether the canvas is on screen, in place of the plain picture. */
export const showsBlocks = (element) => !!partOf(element, 'canvas')?.getClientRects().length;

/** Whether the page's own picture has its pixels. It is laid out even when it hasn't. */
export function showsPicture(element) {
  const image = element.querySelector('img');
  if (image) return parseFloat(getComputedStyle(image).objectPosition) >= 0;
  const poster = partOf(element, 'poster');
  return !!poster && getComputedStyle(poster.parentNode).opacity === '1';
}

/** The element that serves a marked image. */
export const elementFor = (image) =>
  image.ownerDocument.defaultView.customElements.get('pixel-blocks').for(image);

/** The events of these types, as they come. */
export function record(element: Element, ...types: string[]) {
  const events: CustomEvent[] = [];
  for (const type of types) element.addEventListener(type, (event) => events.push(event as CustomEvent));
  return events;
}

/** The console warnings that an action causes. */
export async function warningsOf(action: () => unknown) {
  const [warnings, original] = [[] as string[], console.warn];
  console.warn = (message) => warnings.push(message);
  try {
    await action();
  } finally {
    console.warn = original;
  }
  return warnings;
}
