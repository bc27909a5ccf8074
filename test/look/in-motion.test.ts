import { expect } from '@open-wc/testing';
import { executeServerCommand } from '@web/test-runner-commands';
import { mount, onBothBackends } from '../support/element.js';
import { gradient, picture, solid } from '../support/pictures.js';
import { colorAt, coverage, difference, frameOf, pixelsOfBlob, pixelsOfImage } from '../support/pixels.js';

const art = (name) => `/demo/public/art/${name}`;

async function stroke(element, from, to, steps = 6) {
  for (let step = 0; step <= steps; step++) {
    const [x, y] = from.map((start, axis) => start + ((to[axis] - start) * step) / steps);
    element.pointers = [{ x, y }];
    await element.advance(0.3 / steps);
  }
}

const GOLDEN = {
  magnet: [{ src: art('colosseum.jpg') }, (element) => stroke(element, [0.3, 0.6], [0.6, 0.4])],
  'fine-magnet': [{ src: art('dune.jpg'), grid: 400 }, (element) => stroke(element, [0.3, 0.5], [0.7, 0.3])],
  wave: [{ src: art('lake.jpg'), effect: 'wave' }, (element) => element.advance(0.5)],
  assemble: [{ src: art('logo.svg'), effect: 'assemble' }, (element) => element.advance(1)],
};

onBothBackends('the look in motion', (backend) => {
  // `npm run test:golden` writes these pictures again. Halving them evens out how each back end smooths edges.
  for (const [name, [attributes, move]] of Object.entries(GOLDEN)) {
    it(`matches the golden ${name}`, async () => {
      const element = await mount({ width: 320, shadow: null, ...attributes });
      await move(element);
      const bitmap = await createImageBitmap(await element.toBlob());
      const frame = pixelsOfImage(bitmap, bitmap.width >> 1, bitmap.height >> 1);
      if (backend === 'webgpu') {
        const canvas = Object.assign(document.createElement('canvas'), {
          width: frame.width,
          height: frame.height,
        });
        canvas.getContext('2d').putImageData(frame, 0, 0);
        await executeServerCommand('offer-golden', { name, png: canvas.toDataURL().split(',')[1] });
      }
      const golden = await pixelsOfBlob(await (await fetch(`/test/look/golden/${name}.png`)).blob());
      // WebGL2 draws the finest blocks as points.
      expect(difference(frame, golden).mean).to.be.below(name === 'fine-magnet' ? 1 : 0.5);
    });
  }

  it("keeps a pale photo's colour in the trail of a fine magnet", async () => {
    const element = await mount({ src: art('dune.jpg'), width: 400, grid: 400, shadow: null });
    const whole = await frameOf(element);
    await stroke(element, [0.2, 0.22], [0.8, 0.22]);
    const frame = await frameOf(element);
    const trail = difference(frame, whole).changed.filter(({ x, y }) => colorAt(frame, x, y)[3] > 250);
    const meanOf = (image, channel) =>
      trail.reduce((sum, { x, y }) => sum + colorAt(image, x, y)[channel], 0);
    expect(trail.length).to.be.above(10_000);
    for (const channel of [0, 1, 2])
      expect(meanOf(frame, channel) / meanOf(whole, channel)).to.be.closeTo(1, 0.1);
  });

  for (const [look, more] of [
    ['photo', {}],
    ['pixel', { grid: 16 }],
    ['fine', { grid: 128, look: 'pixel' }],
  ]) {
    it(`shows a dark copy behind ${look} blocks`, async () => {
      const element = await mount({
        src: solid(4, 4, 'rgb(200,100,0)'),
        width: 128,
        behind: 'picture',
        ...more,
      });
      await Object.assign(element, { pointers: [{ x: 0.5, y: 0.5 }] }).advance(1);
      const frame = await frameOf(element);
      expect(coverage(frame).area).to.equal(128 * 128);
      const isCopy = (at) =>
        [60, 30, 0].every((byte, channel) => Math.abs(frame.data[at * 4 + channel] - byte) < 2);
      expect([...Array(128 * 128).keys()].filter(isCopy).length).to.be.above(150);
    });
  }

  it('leaves no hole under spray', async () => {
    for (const grid of [24, 200]) {
      const element = await mount({
        src: gradient(20, 20),
        width: 200,
        grid,
        effect: 'spray',
        'spray-rate': 0.3,
      });
      await element.advance(1);
      expect(coverage(await frameOf(element)).area).to.be.above(200 * 200 - 20);
    }
  });

  it('makes no sticks of blocks in flight under a ripple', async () => {
    const src = picture(16, 16, (x, y) => [255, 0, 0, x === 8 && y === 8 ? 255 : 0]);
    const scene = {
      src,
      grid: 16,
      width: 160,
      effect: 'assemble ripple',
      'ripple-height': 0.5,
      'assemble-spread': 0.2,
    };
    const element = await mount({ ...scene, trigger: 'manual', progress: 0.35 });
    element.pulse(0.5, 0.5);
    for (let step = 0; step < 4; step++) {
      await element.advance(0.08);
      const { left, right, top, bottom } = coverage(await frameOf(element));
      expect(Math.max(right - left, bottom - top)).to.be.within(1, 22);
    }
  });

  it('takes a length in pixels as the same share of the picture, at any size', async () => {
    const scene = { src: gradient(20, 10), width: 200, grid: 20, look: 'photo', effect: 'wave magnet' };
    const elements = [
      await mount({
        ...scene,
        'magnet-radius': '50PX',
        'wave-amplitude': '20 px',
        depth: '10px',
        bleed: '40px',
      }),
      await mount({ ...scene, 'magnet-radius': 0.25, 'wave-amplitude': '10%', depth: 0.05, bleed: 0.2 }),
    ];
    const expectSame = async () => {
      for (const element of elements)
        await Object.assign(element, { pointers: [{ x: 0.5, y: 0.5 }] }).advance(4);
      expect(difference(await frameOf(elements[0]), await frameOf(elements[1])).mean).to.be.below(0.1);
    };
    await expectSame();
    Object.assign(elements[0], { width: 100 });
    Object.assign(elements[1], { width: 100, magnetRadius: 0.5, waveAmplitude: 0.2, depth: 0.1, bleed: 0.4 });
    await expectSame();
    expect(elements[0].magnetRadius).to.equal('50px');
  });
});
