// Voxels, palettes, depth maps and the camera.
import { expect } from '@open-wc/testing';
import { command, itInChromium, moveMouse, pointOf, press } from '../support/browser.js';
import { mount, onBothBackends, warningsOf } from '../support/element.js';
import { boxGlb } from '../support/glb.js';
import { canvasOf, confettiAt, gradient, picture, solid } from '../support/pictures.js';
import { colorAt, coverage, difference, frameOf } from '../support/pixels.js';

const PHOTO = { src: gradient(48, 32), width: 150, effect: 'none' };

function colorsOf({ data }) {
  const colors = new Set();
  for (let at = 0; at < data.length; at += 4) colors.add(`${data.subarray(at, at + 4)}`);
  return [...colors].sort();
}

onBothBackends('voxels', () => {
  it('puts a model on a lattice, with no overlap and no hole', async () => {
    const element = await mount(
      { look: 'voxel', grid: 8, width: 200, height: 200, shadow: 0 },
      { source: await boxGlb() },
    );
    expect(element.stats.blocks).to.equal(8 ** 3 - 6 ** 3);
    const frame = await frameOf(element);
    const { top, bottom } = coverage(frame);
    for (let y = top + 2; y < bottom - 2; y++) {
      const row = Array.from({ length: 200 }, (_, x) => colorAt(frame, x, y)[3] === 255);
      expect(row.slice(row.indexOf(true), row.lastIndexOf(true)), `row ${y}`).not.to.include(false);
    }
  });

  it('gives a model voxels and a shadow on the floor, unless the page asks for a grid or for its vertices', async () => {
    const source = await boxGlb();
    const floorOf = async (attributes) => {
      const { data } = await frameOf(
        await mount({ width: 150, height: 150, shadow: null, ...attributes }, { source }),
      );
      return data.filter((alpha, at) => at % 4 === 3 && alpha > 5 && !data[at - 3]).length;
    };
    expect(await floorOf({})).to.be.above(200);
    expect(await floorOf({ grid: 40 })).to.equal(0);
    expect(await floorOf({ sampling: 'vertices' })).to.equal(0);
    expect(await floorOf({ sampling: 'surface' })).to.be.above(200);
  });

  it("keeps a voxel's colour on its face, and gives a brick a stud", async () => {
    const block = { src: solid(4, 4, '#c96'), grid: 4, width: 160, depth: 0, shadow: 0 };
    const [voxels, bricks] = [
      await frameOf(await mount({ ...block, look: 'voxel' })),
      await frameOf(await mount({ ...block, look: 'brick' })),
    ];
    for (const x of [50, 60, 71]) expect(colorAt(voxels, x, 60)).to.eql([204, 153, 102, 255]);
    expect(colorAt(voxels, 78, 60)[0]).to.be.below(195);
    expect(colorAt(bricks, 60, 60)).to.eql([204, 153, 102, 255]);
    expect(colorAt(bricks, 68, 68)[0]).to.be.below(170);
  });
});

onBothBackends('palette', () => {
  const COLORS = ['0,0,0,255', '255,0,0,255', '255,255,255,255'];

  it('has only its colours at rest, however they are written', async () => {
    for (const palette of ['black red white', '#000, rgb(255, 0, 0); ffffff', '["#000","#f00","#fff"]']) {
      for (const dither of [null, ''])
        expect(colorsOf(await frameOf(await mount({ ...PHOTO, grid: 47, palette, dither })))).to.eql(COLORS);
    }
  });

  it('limits a canvas too, and picks a count of colours', async () => {
    const live = await mount(
      { width: 150, palette: 'black red white' },
      { source: canvasOf(48, 32, confettiAt) },
    );
    expect(COLORS).to.include.members(colorsOf(await frameOf(live)));
    expect(colorsOf(await frameOf(await mount({ ...PHOTO, palette: 5 })))).to.have.length(5);
  });

  it('dithers a grey into black and white', async () => {
    const grey = { src: solid(32, 32, '#777'), grid: 32, palette: 'black white' };
    expect(colorsOf(await frameOf(await mount(grey)))).to.have.length(1);
    expect(colorsOf(await frameOf(await mount({ ...grey, dither: '' })))).to.have.length(2);
  });

  it('leaves out a bad colour, with one warning', async () => {
    let frame;
    const warnings = await warningsOf(
      async () => (frame = await frameOf(await mount({ ...PHOTO, palette: 'black redd white' }))),
    );
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.include('palette ignores "redd"');
    expect(colorsOf(frame)).to.eql([COLORS[0], COLORS[2]]);
  });
});

onBothBackends('depth-map', () => {
  const SLAB = { src: solid(16, 16, 'grey'), grid: 16, width: 96, height: 160, effect: 'none', shadow: 0 };

  it('raises what is white', async () => {
    const map = picture(16, 16, (x) => Array(3).fill(x < 8 ? 0 : 255));
    const frame = await frameOf(await mount({ ...SLAB, 'depth-map': map, depth: 0.4 }));
    const heightAt = (x) =>
      Array.from({ length: 160 }).filter((_, y) => colorAt(frame, x, y)[3] > 127).length;
    expect(heightAt(20)).to.equal(96);
    // The eye is two lengths away.
    expect(heightAt(80)).to.be.closeTo(96 / (1 - 0.4 / 2), 2);
  });

  for (const [url, cause] of [
    ['/missing.png', '404'],
    ['data:image/png;base64,AAAA', 'data:image'],
  ]) {
    it(`goes without ${url}, with one warning`, async () => {
      let element;
      const warnings = await warningsOf(async () => {
        element = await mount({ ...PHOTO, grid: 12, 'depth-map': url });
        await Object.assign(element, { grid: 24 }).ready;
      });
      expect(warnings).to.have.length(1);
      expect(warnings[0]).to.include('depth-map').and.include(cause);
      expect(
        difference(await frameOf(element), await frameOf(await mount({ ...PHOTO, grid: 24 }))).max,
      ).to.equal(0);
    });
  }
});

onBothBackends('the camera', () => {
  const CARD = {
    src: solid(16, 16, 'grey'),
    width: 120,
    height: 200,
    effect: 'none',
    shadow: 0,
    alt: 'Grey',
  };
  /** How much taller the left side is than the right. */
  const leanOf = async (element) => {
    const frame = await frameOf(element);
    const heightAt = (x) => Array.from({ length: 200 }).filter((_, y) => colorAt(frame, x, y)[3]).length;
    return heightAt(30) - heightAt(90);
  };

  it('turns and zooms', async () => {
    expect(await leanOf(await mount({ ...CARD, 'camera-yaw': 30 }))).to.be.above(10);
    const above = coverage(await frameOf(await mount({ ...CARD, 'camera-pitch': 40 })));
    expect(100 - above.top).to.be.above(above.bottom - 100 + 8);
    const small = coverage(await frameOf(await mount({ ...CARD, 'camera-zoom': 0.5 })));
    expect(small.area).to.be.closeTo(60 * 60, 130);
  });

  itInChromium('orbits by drag and by key, and leaves a vertical swipe to the page', async () => {
    const element = await mount({ ...CARD, orbit: '' });
    expect(getComputedStyle(element).touchAction).to.include('pan-y');
    await moveMouse(...pointOf(element, 0.4));
    await command('down');
    await moveMouse(...pointOf(element, 0.6));
    await command('up');
    expect(await leanOf(element)).to.be.above(10);
    for (let key = 0; key < 8; key++) await press('ArrowLeft');
    expect(await leanOf(element)).to.be.below(-10);
    element.reset();
    expect(await leanOf(element)).to.equal(0);
  });
});
