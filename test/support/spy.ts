// Counts what is asked of the browser, by wrapping its API. Every call still goes through.
import { afterThisTest, isChromium, rendered, until } from './browser.js';

function wrap(owner, name: string, note: (self, result, ...parameters) => void) {
  const original = owner?.[name];
  if (!original) return;
  owner[name] = function (...parameters) {
    const result = original.apply(this, parameters);
    note(this, result, ...parameters);
    return result;
  };
}

/** Each object that has been made and not yet freed, with its kind. */
const alive = new Map<object, string>();
const devices = new Set<GPUDevice>();
const contexts = new Set<WebGL2RenderingContext>();
/** Objects of a lost WebGL context can't be deleted, and need not be. */
const contextOf = new WeakMap<object, WebGL2RenderingContext>();
const lostOnPurpose = new WeakSet<WebGL2RenderingContext>();
const pendingFrames = new Set<number>();
const listeners: unknown[][] = [];

export const counts = { submissions: 0, animationFrames: 0 };

const [Adapter, Device, Queue, Texture, Buffer] = ['Adapter', 'Device', 'Queue', 'Texture', 'Buffer'].map(
  (name) => window[`GPU${name}`]?.prototype,
);
const destroyDevice = Device?.destroy;
wrap(Adapter, 'requestDevice', (_, opening) =>
  opening.then(
    (device) => (alive.set(device, 'GPUDevice'), devices.add(device)),
    () => {},
  ),
);
wrap(Device, 'createTexture', (_, texture) => alive.set(texture, 'GPUTexture'));
wrap(Device, 'createBuffer', (_, buffer) => alive.set(buffer, 'GPUBuffer'));
for (const owner of [Device, Texture, Buffer])
  wrap(owner, 'destroy', (self) => (alive.delete(self), devices.delete(self)));
for (const name of ['submit', 'writeBuffer', 'writeTexture']) wrap(Queue, name, () => counts.submissions++);

const Gl = WebGL2RenderingContext.prototype;
wrap(HTMLCanvasElement.prototype, 'getContext', (_, gl, kind) => kind === 'webgl2' && gl && contexts.add(gl));
for (const kind of ['Texture', 'Buffer', 'Framebuffer', 'Renderbuffer', 'Program', 'Shader', 'Sync']) {
  wrap(Gl, kind === 'Sync' ? 'fenceSync' : `create${kind}`, (gl, made) => {
    if (made) contextOf.set(made, gl) && alive.set(made, `WebGL${kind}`);
  });
  wrap(Gl, `delete${kind}`, (_gl, _result, made) => alive.delete(made));
}
for (const name of ['drawArrays', 'drawArraysInstanced', 'drawElementsInstanced', 'clear', 'texSubImage2D'])
  wrap(Gl, name, () => counts.submissions++);

const requestFrame = requestAnimationFrame;
window.requestAnimationFrame = (callback) => {
  const id = requestFrame((time) => {
    pendingFrames.delete(id);
    counts.animationFrames++;
    callback(time);
  });
  pendingFrames.add(id);
  return id;
};
wrap(window, 'cancelAnimationFrame', (_self, _result, id) => pendingFrames.delete(id));

// Only a listener on something that outlives the element can leak it.
const isLasting = (target) =>
  [window, document, document.fonts].includes(target) || target instanceof MediaQueryList;
const entryOf = (target, type, listener, options) => [
  target,
  type,
  listener,
  !!(options?.capture ?? options === true),
];
const indexOf = (entry) => listeners.findIndex((other) => other.every((part, at) => part === entry[at]));
wrap(EventTarget.prototype, 'addEventListener', (target, _, ...parameters) => {
  const entry = entryOf(target, ...parameters);
  const signal = parameters[2]?.signal;
  if (!isLasting(target) || indexOf(entry) >= 0 || signal?.aborted) return;
  listeners.push(entry);
  signal?.addEventListener('abort', () => target.removeEventListener(...parameters));
});
wrap(EventTarget.prototype, 'removeEventListener', (target, _, ...parameters) => {
  const at = indexOf(entryOf(target, ...parameters));
  if (at >= 0) listeners.splice(at, 1);
});
for (const kind of ['IntersectionObserver', 'ResizeObserver', 'MutationObserver']) {
  wrap(window[kind].prototype, 'observe', (self, _, target) => target !== document && alive.set(self, kind));
  wrap(window[kind].prototype, 'disconnect', (self) => alive.delete(self));
}

const liveContexts = () => [...contexts].filter((gl) => !gl.isContextLost());

/** The kinds of all that is held now: GPU objects, observers, listeners and frame callbacks. */
export function held() {
  return [
    ...[...alive].filter(([made]) => !lostOnPurpose.has(contextOf.get(made)!)).map(([, kind]) => kind),
    ...liveContexts().map(() => 'WebGL2RenderingContext'),
    ...listeners.map(([, type]) => `${type} listener`),
    ...[...pendingFrames].map(() => 'animation frame'),
  ];
}

/** A device goes only once it has finished its work. */
export const deviceGone = () => until(() => !held().includes('GPUDevice'));

/** Loses every WebGL context, and returns how many there were. */
export function loseContexts() {
  const lost = liveContexts();
  for (const gl of lost) {
    lostOnPurpose.add(gl);
    gl.getExtension('WEBGL_lose_context')!.loseContext();
  }
  return lost.length;
}

/** Firefox stops drawing the page if a device is destroyed while its frame is on the way to the screen. */
async function destroyWhenShown(device: GPUDevice) {
  await rendered();
  await device.queue.onSubmittedWorkDone();
  destroyDevice.call(device);
}

/** Loses every device and context, as a driver's reset does. Returns how many there were. */
export function loseGpu() {
  const count = devices.size;
  for (const device of devices) {
    if (isChromium) destroyDevice.call(device);
    else destroyWhenShown(device);
  }
  devices.clear();
  return count + loseContexts();
}

/** Replaces a method of the browser's for one test. */
export function override(owner, name: string, replace: (original) => unknown) {
  const original = owner[name];
  owner[name] = replace(original);
  afterThisTest(() => (owner[name] = original));
}

/** Hears of each call to a method of the browser's, for one test. */
export function watch(owner, name: string, note: Parameters<typeof wrap>[2]) {
  const original = owner[name];
  wrap(owner, name, note);
  afterThisTest(() => (owner[name] = original));
}

/** While `state.isOver`, the next check for errors finds no memory. The browser says so in its own way on each API. */
export function runOutOfMemory(backend: string) {
  const state = { isOver: false };
  const takeError = () => state.isOver && !(state.isOver = false);
  if (backend === 'webgpu') {
    override(
      GPUDevice.prototype,
      'popErrorScope',
      (original) =>
        function () {
          const error = takeError() && new GPUOutOfMemoryError('Out of memory');
          return original.call(this).then((real) => error || real);
        },
    );
  } else {
    override(
      WebGL2RenderingContext.prototype,
      'getError',
      (original) =>
        function () {
          return takeError() ? this.OUT_OF_MEMORY : original.call(this);
        },
    );
  }
  return state;
}
