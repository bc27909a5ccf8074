import { expect } from '@open-wc/testing';
import { create, mount, onBothBackends, record, warningsOf } from '../support/element.js';
import { boxGlb, pyramidGlb, QUADRANTS, sphereGlb, texturedBoxGlb } from '../support/glb.js';
import { solid } from '../support/pictures.js';
import { colorAt, coverage, difference, frameOf } from '../support/pixels.js';

const STILL = { grid: 48, width: 160, spin: 0, effect: 'none' };
const urlOf = async (blob) => URL.createObjectURL(await blob);

describe('a page with pictures alone', () => {
  it('downloads no model code', async () => {
    await mount({ src: solid(2, 2, 'red'), effect: 'wave' });
    const names = performance.getEntriesByType('resource').map(({ name }) => name);
    expect(names.filter((name) => name.includes('/dist/'))).not.to.be.empty;
    expect(names.filter((name) => /dist.*(models|draco|meshopt|basis)/.test(name))).to.be.empty;
  });
});

onBothBackends('models', () => {
  it('makes a solid of a cube with eight vertices, framed 4:3', async () => {
    const element = await mount({ ...STILL, src: await urlOf(boxGlb()) });
    const ink = coverage(await frameOf(element));
    expect([element.offsetHeight, element.stats.blocks]).to.eql([120, 48 * 48]);
    expect(ink.area / (ink.right - ink.left) / (ink.bottom - ink.top)).to.be.above(0.9);
    expect(ink.bottom - ink.top).to.be.within(70, 120);
    expect(Math.hypot(ink.x - 80, ink.y - 60)).to.be.below(2);
  });

  it('shows a texture the right way up', async () => {
    const frame = await frameOf(await mount(STILL, { source: await texturedBoxGlb() }));
    Object.values(QUADRANTS).forEach((color, index) => {
      const seen = colorAt(frame, index % 2 ? 102 : 58, index < 2 ? 38 : 82);
      for (const channel of [0, 1, 2])
        expect(seen[channel], `quadrant ${index}`).to.be.closeTo(color[channel], 30);
    });
  });

  it('turns at its spin, and stays in its box', async () => {
    const element = await mount(
      { ...STILL, spin: 90, bleed: 0 },
      { source: await boxGlb({ size: [2, 1, 0.2] }) },
    );
    const widths = [];
    for (let eighth = 0; eighth < 5; eighth++) {
      const { left, right, top, bottom } = coverage(await frameOf(element));
      expect(Math.min(left, top, 160 - right, 120 - bottom)).to.be.above(0);
      widths.push(right - left);
      await element.advance(0.5);
    }
    expect(widths[2]).to.be.below(widths[0] / 3);
    expect(widths[4]).to.be.closeTo(widths[0], 3);
  });

  it('gathers blocks from the floor onto the vertices, over and over', async () => {
    const element = await mount(
      { ...STILL, effect: 'gather', loop: '', sampling: 'vertices' },
      { source: await boxGlb() },
    );
    const floor = await frameOf(element);
    expect(coverage(floor).top).to.be.above(75);
    await element.advance(2);
    const corners = await frameOf(element);
    expect(coverage(corners).top).to.be.below(25);
    expect(coverage(corners).area).to.be.within(20, 300);
    await element.advance(2);
    expect(difference(await frameOf(element), floor).mean).to.be.below(0.1);
  });

  it('names the cause for a truncated model', async () => {
    const element = Object.assign(create(), { source: (await boxGlb()).slice(0, 300) });
    const errors = record(element, 'error');
    await warningsOf(async () => expect(await document.body.appendChild(element).ready).to.be.false);
    expect(errors[0].detail.code).to.equal('load');
    expect(errors[0].detail.message).to.match(/truncated|cut short/i);
  });
});

onBothBackends('shapes', () => {
  const GRID = { src: solid(4, 4, '#c63'), grid: 4, width: 160, effect: 'none' };
  const share = async (element) => coverage(await frameOf(element)).area / 160 ** 2;

  it('draws lit spheres in one call', async () => {
    const element = await mount({ ...GRID, shape: 'sphere' });
    expect(await share(element)).to.be.closeTo((Math.PI / 4) * (2 / 2.125) ** 2, 0.03);
    const frame = await frameOf(element);
    expect(colorAt(frame, 92, 92)[0]).to.be.above(colorAt(frame, 108, 108)[0] + 40);
    expect(element.stats.drawCalls).to.equal(1);
  });

  it('draws a mesh in one call', async () => {
    const element = await mount({ ...GRID, shape: await urlOf(pyramidGlb()) });
    expect(await share(element)).to.be.within(0.35, 0.65);
    expect(element.stats.drawCalls).to.equal(1);
  });

  it('draws tiles that are the picture at rest, and thinner than cubes in flight', async () => {
    const [tiles, cubes] = [
      await mount({ ...GRID, grid: 16, shape: 'tile' }),
      await mount({ ...GRID, grid: 16 }),
    ];
    expect(await share(tiles)).to.equal(1);
    for (const element of [tiles, cubes])
      await Object.assign(element, { effect: 'assemble', progress: 0.1 }).ready;
    expect(await share(tiles)).to.be.below(0.7 * (await share(cubes)));
  });

  it('shows the picture when a mesh is over the limit', async () => {
    const element = create({ ...GRID, shape: await urlOf(sphereGlb(2000)) });
    const events = record(element, 'fallback');
    await warningsOf(async () => expect(await document.body.appendChild(element).ready).to.be.false);
    expect(events[0].detail.code).to.equal('limit');
    expect(events[0].detail.message).to.contain('500');
  });
});
