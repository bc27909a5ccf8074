import { expect } from '@open-wc/testing';
import { once, rendered, until } from '../support/browser.js';
import { create, mount, onBothBackends, record, warningsOf } from '../support/element.js';
import { canvasOf, confettiAt } from '../support/pictures.js';
import { colorAt, coverage, difference, frameOf, pixelsOfImage } from '../support/pixels.js';
import { served } from '../support/served.js';
import { watch } from '../support/spy.js';

/** Red for a second, then blue for a second. */
const VIDEO = '/test/sources/files/red-blue.webm';
const hueOf = async (element) => {
  const [red, , blue] = colorAt(await frameOf(element), 4, 4);
  return red > 200 ? 'red' : blue > 200 ? 'blue' : 'neither';
};
const fill = (canvas, fillStyle, width = canvas.width) =>
  Object.assign(canvas.getContext('2d'), { fillStyle }).fillRect(0, 0, width, canvas.height);

onBothBackends('live sources', () => {
  it('averages a canvas into cells', async () => {
    const source = canvasOf(120, 80, (x, y) => confettiAt(Math.floor(x / 10), Math.floor(y / 10)));
    const element = await mount({ grid: 12 }, { source });
    expect(difference(await frameOf(element), pixelsOfImage(source, 120, 80)).max).to.be.at.most(2);
  });

  it('follows a canvas while effects go on, and reads nothing back', async () => {
    const source = canvasOf(32, 32, () => [255, 0, 0]);
    const element = await mount(
      { grid: 16, width: 96, 'magnet-radius': 0.3 },
      { source, pointers: [{ x: 0.5, y: 0.5 }] },
    );
    let reads = 0;
    watch(CanvasRenderingContext2D.prototype, 'getImageData', () => reads++);
    fill(source, 'blue');
    await element.advance(0.5);
    expect(reads).to.equal(0);
    expect(await hueOf(element)).to.equal('blue');
    expect(colorAt(await frameOf(element), 48, 48)[3]).to.equal(0);
  });

  it('keys each new frame', async () => {
    const source = canvasOf(32, 32, () => [0, 255, 0]);
    const element = await mount({ grid: 16, 'key-color': 'auto' }, { source });
    fill(source, 'red', 8);
    await element.advance(0);
    expect(coverage(await frameOf(element)).area).to.equal(8 * 32);
  });

  it('shows each frame of a child video', async () => {
    const element = create({ grid: 8, paused: null });
    // The test server has no byte ranges, which seeking needs.
    const src = URL.createObjectURL(await (await fetch(VIDEO)).blob());
    const video = element.appendChild(Object.assign(document.createElement('video'), { src, muted: true }));
    expect(await document.body.appendChild(element).ready).to.be.true;
    expect([element.offsetWidth, element.offsetHeight, await hueOf(element)]).to.eql([64, 48, 'red']);
    await rendered();
    const { frames } = element.stats;
    video.currentTime = 1.5;
    await once(video, 'seeked');
    await until(async () => element.stats.frames > frames && (await hueOf(element)) === 'blue');
    expect(video.paused).to.be.true;
  });

  it('takes a camera through a child video', async () => {
    const camera = canvasOf(64, 48, () => [0, 0, 255]);
    const element = create({ grid: 8, paused: null });
    const video = element.appendChild(
      Object.assign(document.createElement('video'), { muted: true, autoplay: true }),
    );
    const { ready } = document.body.appendChild(element);
    video.srcObject = camera.captureStream();
    await until(() => (fill(camera, 'blue'), element.stats.frames));
    expect(await ready).to.be.true;
    for (const hue of ['red', 'blue'])
      await until(async () => (fill(camera, hue), await hueOf(element)) === hue);
  });

  it('plays a video of its own only while someone sees it', async () => {
    let video;
    watch(HTMLMediaElement.prototype, 'play', (played) => (video = played));
    const element = await mount({ src: VIDEO, grid: 8, paused: null });
    await until(async () => (await hueOf(element)) === 'blue');
    for (const [hide, show] of [
      [{ paused: true }, { paused: false }],
      [{ style: 'margin-top: 500vh' }, { style: '' }],
    ]) {
      Object.assign(element, hide);
      await until(() => video.paused);
      Object.assign(element, show);
      await until(() => !video.paused);
    }
    element.remove();
    await until(() => video.paused);
    expect(video.getAttribute('src')).to.be.null;
  });

  it('names the cause for a broken video', async () => {
    const element = create({
      src: served(`data:video/webm;base64,${btoa(`\x1aE\xdf\xa3${'not a video'.repeat(40)}`)}`),
    });
    const errors = record(element, 'error');
    await warningsOf(async () => expect(await document.body.appendChild(element).ready).to.be.false);
    expect(errors[0].detail.code).to.equal('unsupported');
    expect(errors[0].detail.message).to.match(/video that is damaged/);
  });
});
