// Videos and canvases in browsers that read a 2D canvas back to upload it, or whose videos are slow to give a frame.
import { expect } from '@open-wc/testing';
import { seekVideo } from '../../src/sources/video/load.js';
import { itInChromium, once, rendered, until, warnings } from '../support/browser.js';
import { create, mount, onBothBackends, record } from '../support/element.js';
import { canvasOf } from '../support/pictures.js';
import { colorAt, difference, frameOf, pixelsOfImage } from '../support/pixels.js';
import { held, override, watch } from '../support/spy.js';

/** Colour bars that stand still, 480 by 270. */
const BARS = '/test/sources/files/bars.webm';
/** Red for a second, then blue for a second. */
const RED_BLUE = '/test/sources/files/red-blue.webm';
const [Gl, Device, Queue] = [WebGL2RenderingContext, window.GPUDevice, window.GPUQueue].map(
  (api) => api?.prototype,
);

const hueAt = (pixels) => {
  const [red, , blue] = colorAt(pixels, 4, 4);
  return red > 200 ? 'red' : blue > 200 ? 'blue' : 'neither';
};

/** The test server has no byte ranges, which seeking needs. */
async function seekable(url) {
  const src = URL.createObjectURL(await (await fetch(url)).blob());
  return Object.assign(document.createElement('video'), { src, muted: true });
}

/** The size of each canvas that is uploaded from now on. */
function canvasUploads() {
  const sizes = [];
  const note = (source) => source instanceof HTMLCanvasElement && sizes.push([source.width, source.height]);
  watch(Gl, 'texSubImage2D', (_gl, _result, ...parameters) => note(parameters.at(-1)));
  if (Queue) watch(Queue, 'copyExternalImageToTexture', (_queue, _result, { source }) => note(source));
  return sizes;
}

async function framesDrawn(element, count) {
  const { frames } = element.stats;
  await until(() => element.stats.frames >= frames + count);
}

/** Gives the frame of the paused element, and then lets it play. */
async function play(attributes) {
  const element = await mount({ src: BARS, effect: 'none', width: 160, grid: 24, bleed: 0, ...attributes });
  const still = await frameOf(element);
  element.paused = false;
  return { element, still };
}

/** While `state.isLate`, a video draws nothing and reports no frame. Reports come once that is over. */
function delayFrames() {
  const state = { isLate: true };
  override(
    HTMLVideoElement.prototype,
    'requestVideoFrameCallback',
    (original) =>
      function (callback) {
        return original.call(this, () => until(() => !state.isLate).then(callback));
      },
  );
  override(
    CanvasRenderingContext2D.prototype,
    'drawImage',
    (original) =>
      function (image, ...place) {
        if (!state.isLate || image.localName !== 'video') original.call(this, image, ...place);
      },
  );
  return state;
}

onBothBackends('a playing video', (backend) => {
  for (const [title, attributes] of Object.entries({
    'a photo (slow)': { look: 'photo' },
    'a cropped photo with round corners': {
      look: 'photo',
      height: 140,
      style: 'object-fit: cover; object-position: 20% 50%; border-radius: 30%',
    },
    'cropped cells': { look: 'pixel', height: 140, style: 'object-fit: cover; object-position: 30% 50%' },
  })) {
    itInChromium(`goes by no 2D canvas, and looks as it does when paused, as ${title}`, async () => {
      const uploads = canvasUploads();
      const { element, still } = await play(attributes);
      await until(async () => ((uploads.length = 0), await framesDrawn(element, 4), !uploads.length));
      expect(difference(await frameOf(element), still).mean).to.be.below(1.5);
      expect(uploads).to.be.empty;
    });
  }

  itInChromium('frees what that needs when it is paused', async () => {
    const uploads = canvasUploads();
    const { element } = await play({ look: 'photo', paused: '' });
    const onGpu = () => held().filter((kind) => /^(GPU|WebGL)(Texture|Buffer|Framebuffer)/.test(kind)).length;
    const before = onGpu();
    await until(async () => ((uploads.length = 0), await framesDrawn(element, 4), !uploads.length));
    expect(onGpu()).to.be.above(before);
    element.paused = true;
    await until(() => onGpu() === before);
  });

  const refuse = () => () => {
    throw new TypeError('Not a source.');
  };
  const faults = {
    webgpu: {
      'refuses a video': [Device, 'importExternalTexture', refuse],
      'reports an error for a video': [
        Device,
        'importExternalTexture',
        (original) =>
          function (descriptor) {
            this.createSampler({ lodMinClamp: -1 });
            return original.call(this, descriptor);
          },
      ],
    },
    webgl2: {
      'turns a video over': [
        Gl,
        'texImage2D',
        (original) =>
          function (...parameters) {
            this.pixelStorei(this.UNPACK_FLIP_Y_WEBGL, true);
            original.apply(this, parameters);
            this.pixelStorei(this.UNPACK_FLIP_Y_WEBGL, false);
          },
      ],
    },
  }[backend];
  for (const [fault, [owner, name, replace]] of Object.entries(faults)) {
    itInChromium(`looks right where the browser ${fault}`, async () => {
      let tries = 0;
      override(
        owner,
        name,
        (original) =>
          function (...parameters) {
            tries++;
            return replace(original).apply(this, parameters);
          },
      );
      const { element, still } = await play({ look: 'photo' });
      const events = record(element, 'fallback', 'error', 'load');
      await until(() => tries);
      await framesDrawn(element, 6);
      expect(difference(await frameOf(element), still).mean).to.be.below(0.5);
      expect([element.currentBackend, events, warnings]).to.eql([backend, [], []]);
    });
  }
});

onBothBackends('a live source on a 2D canvas', () => {
  const SHOWN = { look: 'photo', width: 300, grid: 10, bleed: 0 };
  const ramp = (width, height) =>
    canvasOf(width, height, (x, y) => [(255 * x) / width, (255 * y) / height, 90]);

  it('is uploaded with no more pixels than it has', async () => {
    const [uploads, source] = [canvasUploads(), ramp(60, 40)];
    const element = await mount(SHOWN, { source });
    expect(Math.max(...uploads.flat())).to.equal(60);
    expect(difference(await frameOf(element), pixelsOfImage(source, 300, 200)).max).to.be.at.most(2);
  });

  it('is uploaded at the resolution to which a slow device has come down', async () => {
    const uploads = canvasUploads();
    const element = await mount({ ...SHOWN, effect: 'none', quality: 'auto' }, { source: ramp(600, 400) });
    expect(uploads).to.deep.include([300, 200]);
    // Frames come as usual, but their clock says that each drawn one took 100 ms.
    let [now, frames] = [0, 0];
    override(
      window,
      'requestAnimationFrame',
      (original) => (callback) =>
        original(() => {
          if (callback.length) now += element.stats.frames > frames ? 100 : 1000 / 60;
          if (callback.length) frames = element.stats.frames;
          callback(now);
        }),
    );
    element.paused = false;
    expect((await once(element, 'qualitychange')).detail.resolution).to.equal(0.5);
    await until(() => uploads.some(([width]) => width === 150));
    element.paused = true;
    await until(() =>
      uploads.some(([width], at) => width === 300 && uploads.findLastIndex(([wide]) => wide === 150) < at),
    );
  });
});

describe('a frame of a video that comes late', () => {
  it('is waited for when it is the first, however long it takes', async () => {
    const state = delayFrames();
    let looks = 0;
    // The element looks every 50 ms.
    watch(CanvasRenderingContext2D.prototype, 'getImageData', () => (state.isLate &&= ++looks < 10));
    expect(hueAt(await frameOf(await mount({ src: RED_BLUE, grid: 8 })))).to.equal('red');
  });

  it('leaves the last frame in the blocks after a seek, until it has come', async () => {
    const state = Object.assign(delayFrames(), { isLate: false });
    const element = create({ grid: 8, paused: null, effect: 'none' });
    const video = element.appendChild(await seekable(RED_BLUE));
    await document.body.appendChild(element).ready;
    await rendered();
    const uploads = canvasUploads();
    state.isLate = true;
    video.currentTime = 1.5;
    await once(video, 'seeked');
    await rendered(2);
    expect(uploads).to.be.empty;
    state.isLate = false;
    await until(() => uploads.length);
    expect(hueAt(await frameOf(element))).to.equal('blue');
  });

  it('is waited for by the seek that the playground saves videos with', async () => {
    const video = await seekable(RED_BLUE);
    await once(video, 'loadeddata');
    const state = delayFrames();
    let looks = 0;
    watch(CanvasRenderingContext2D.prototype, 'getImageData', () => (state.isLate &&= ++looks < 3));
    await seekVideo(video, 1.5, new AbortController().signal);
    expect(hueAt(pixelsOfImage(video, 8, 8))).to.equal('blue');
  });
});

describe('a child video that stops at its metadata, as on iOS', () => {
  /** The video hides its data until `load()` is called. Returns the videos that were told to load. */
  function stopAtMetadata(video) {
    const loads = [];
    const { get } = Object.getOwnPropertyDescriptor(HTMLMediaElement.prototype, 'readyState');
    Object.defineProperty(video, 'readyState', {
      get: () => Math.min(get.call(video), loads.length ? 4 : 1),
    });
    video.addEventListener('loadeddata', (event) => loads.length || event.stopImmediatePropagation());
    watch(HTMLMediaElement.prototype, 'load', (loaded) => loads.push(loaded));
    return loads;
  }

  it('is told to load, once, and keeps its speed and stays paused', async () => {
    const video = Object.assign(document.createElement('video'), { src: RED_BLUE, preload: 'auto' });
    const loads = stopAtMetadata(video);
    await once(video, 'loadedmetadata');
    video.playbackRate = 0.5;
    const element = create({ grid: 8 });
    element.append(video);
    expect(await document.body.appendChild(element).ready).to.be.true;
    expect(hueAt(await frameOf(element))).to.equal('red');
    expect([loads.length, video.playbackRate, video.paused]).to.eql([1, 0.5, true]);
  });

  it('is left alone if it loads by itself', async () => {
    const loads = [];
    watch(HTMLMediaElement.prototype, 'load', (loaded) => loads.push(loaded));
    const element = create({ grid: 8 });
    element.innerHTML = `<video src="${RED_BLUE}" preload="none"></video>`;
    expect(await document.body.appendChild(element).ready).to.be.true;
    expect(loads).to.be.empty;
  });
});
