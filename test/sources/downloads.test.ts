import { expect } from '@open-wc/testing';
import { html, rendered, until, warnings } from '../support/browser.js';
import { create, mount, record } from '../support/element.js';
import { boxGlb, pyramidGlb } from '../support/glb.js';
import { confetti, solid } from '../support/pictures.js';
import { fileAt, release, requestsFor, served, servedFile } from '../support/served.js';

const SMALL = { src: solid(8, 8, 'red'), grid: 4, width: 64, effect: 'none' };
const picture = await fileAt(confetti(24, 24));
const video = await fileAt('/test/sources/files/red-blue.webm');

/** Each has the attribute, the file, how it is served, and the kind of request that stays unfinished. */
const DOWNLOADS = {
  'a picture that has no answer yet': ['src', picture, { isGated: true }, 'image'],
  'half a picture': ['src', picture, { pausesAt: 200 }, 'image'],
  'a file that has no answer yet': ['src', picture, { isGated: true, extension: '.glb' }, 'empty'],
  'a file whose kind is not known yet': ['src', boxGlb(), { pausesAt: 2, extension: '.glb' }, 'empty'],
  'half a picture under a wrong name': ['src', picture, { pausesAt: 200, extension: '.mp4' }, 'empty'],
  'half a model': ['src', boxGlb(), { pausesAt: 200, extension: '.glb' }, 'empty'],
  'half a video': ['src', video, { pausesAt: 200, extension: '.webm' }, 'video'],
  'half a shape': ['shape', pyramidGlb(), { pausesAt: 200 }, 'empty'],
};

const ENDINGS = {
  replaced: (element) => Object.assign(element, { src: solid(8, 8, 'blue'), shape: null }).ready,
  removed: (element) => element.remove(),
};

describe('a download ends', () => {
  for (const [title, [attribute, file, options, destination]] of Object.entries(DOWNLOADS)) {
    for (const [ending, end] of Object.entries(ENDINGS)) {
      it(`when ${title} is ${ending}`, async () => {
        const url = await servedFile(file, options);
        const unfinished = async () => (await requestsFor(url)).filter(({ isOpen }) => isOpen);
        const element = html('').appendChild(create({ ...SMALL, [attribute]: url }));
        const failures = record(element, 'error', 'fallback');
        await until(async () => (await unfinished()).some((request) => request.destination === destination));
        const { length } = await requestsFor(url);

        await end(element);
        await until(async () => !(await unfinished()).length);
        await rendered();
        expect(await requestsFor(url), 'no other way to load it is tried').to.have.length(length);
        expect([failures, warnings]).to.eql([[], []]);
      });
    }
  }

  it('for one element, and goes on for another that shows the same picture', async () => {
    const src = await servedFile(picture, { pausesAt: 200 });
    const [leaving, staying] = [1, 2].map(() => html('').appendChild(create({ ...SMALL, src })));
    await until(async () => (await requestsFor(src)).length);
    await ENDINGS.replaced(leaving);
    await release(src);
    expect(await staying.ready).to.be.true;
  });

  it('when the answer is an error page', async () => {
    const src = served('Not found. '.repeat(200), { status: 404, pausesAt: 1500, extension: '.glb' });
    expect(await html('').appendChild(create({ ...SMALL, src })).ready).to.be.false;
    await until(async () => (await requestsFor(src)).every(({ isOpen }) => !isOpen));
    expect(await requestsFor(src)).to.have.length(1);
  });
});

describe('a shape', () => {
  const headers = { 'cache-control': 'no-store' };

  it('is fetched once, however often the grid changes', async () => {
    const shape = await servedFile(pyramidGlb(), { headers });
    const element = await mount({ ...SMALL, shape });
    for (const grid of [5, 6]) {
      expect(await Object.assign(element, { grid }).ready).to.be.true;
      expect(element.stats.columns).to.equal(grid);
    }
    expect(await requestsFor(shape)).to.have.length(1);
  });

  it('is fetched again after it has failed', async () => {
    const shape = served('', { status: 503, headers });
    const element = html('').appendChild(create({ ...SMALL, shape }));
    expect(await element.ready).to.be.false;
    expect(await Object.assign(element, { grid: 5 }).ready).to.be.false;
    expect(await requestsFor(shape)).to.have.length(2);
  });
});
