import { expect } from '@open-wc/testing';
import { colorSeen, html, itInChromium, RED, rendered } from '../support/browser.js';
import { create, mount, record } from '../support/element.js';
import { boxGlb, pyramidGlb } from '../support/glb.js';
import { confetti, solid } from '../support/pictures.js';
import { fileAt, release, served, servedFile } from '../support/served.js';
import { watch } from '../support/spy.js';

const SMALL = { src: solid(8, 8, 'red'), grid: 4, width: 64, effect: 'none' };
const SVG =
  '<?xml version="1.0"?><!-- A square --><svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">' +
  '<rect width="8" height="8" fill="red"/></svg>';
const picture = await fileAt(confetti(24, 24));
const video = await fileAt('/test/sources/files/red-blue.webm');

async function failureOf(attributes) {
  const element = create({ ...SMALL, ...attributes });
  const events = record(element, 'error', 'fallback');
  expect(await html('').appendChild(element).ready).to.be.false;
  await rendered(1);
  expect(events).to.have.length(1);
  return events[0].detail;
}

describe('a connection that is cut is named', () => {
  for (const [title, attribute, file, pausesAt, extension] of [
    ['in a picture', 'src', picture, 60, '.png'],
    ['before the kind of file is known', 'src', boxGlb(), 2, '.glb'],
    ['in a model', 'src', boxGlb(), 200, '.glb'],
    ['in a video', 'src', video, 200, '.webm'],
    ['in a shape', 'shape', pyramidGlb(), 200, '.glb'],
  ]) {
    // Other browsers' images don't tell, and show the part that came.
    (file === picture ? itInChromium : it)(title, async () => {
      const url = await servedFile(file, { pausesAt, isCut: true, extension });
      const { code, message } = await failureOf({ [attribute]: url });
      expect(message).to.include('broke off').and.include(url.slice(0, 60));
      expect(code).to.equal('load');
    });
  }
});

describe('a file of another kind is named, and not called damaged', () => {
  for (const [cause, content, type] of [
    ['web page', '<!doctype html><title>Sign in</title>', 'text/html'],
    ['web page', '\ufeff\n<!-- Home --><html><body><svg></svg>', 'image/png'],
    ['Git LFS', 'version https://git-lfs.github.com/spec/v1', 'image/jpeg'],
  ]) {
    it(`${cause} as ${type}`, async () => {
      const { code, message } = await failureOf({ src: served(content, { type }) });
      expect(message).to.include(cause).and.include(type).and.not.include('damaged');
      expect(code).to.equal('unsupported');
    });
  }

  it('JSON that is no model', async () => {
    const { code, message } = await failureOf({
      src: served('{ "error": 7 }', { type: 'application/json' }),
    });
    expect(message).to.include('JSON, but not a glTF model').and.not.include('damaged');
    expect(code).to.equal('unsupported');
  });
});

describe('a file is called damaged', () => {
  it('when it is half an SVG', async () => {
    const { message } = await failureOf({ src: served(SVG.slice(0, -20), { type: 'image/svg+xml' }) });
    expect(message).to.include('damaged');
  });

  it('when it is a video without frames', async () => {
    const { message } = await failureOf({ src: await servedFile(video.slice(0, 200, video.type)) });
    expect(message).to.include('is a video that is damaged');
  });
});

describe('a good file shows', () => {
  for (const [kind, file, extension] of [
    ['model', boxGlb(), '.glb'],
    ['video', video, '.webm'],
  ]) {
    it(`when it is a ${kind} whose first network chunk has 2 bytes`, async () => {
      // Without this header, the browser holds the first bytes back to guess the type.
      const headers = { 'x-content-type-options': 'nosniff' };
      const src = await servedFile(file, { pausesAt: 2, extension, headers });
      const chunkLengths = [];
      watch(ReadableStreamDefaultReader.prototype, 'read', async (_, reading) => {
        if (chunkLengths.push((await reading).value?.length) === 1) release(src);
      });
      expect((await mount({ ...SMALL, src })).stats.blocks).to.be.above(0);
      expect(chunkLengths[0]).to.equal(2);
    });
  }

  it('when it is an SVG under a wrong type', async () => {
    expect(await colorSeen(await mount({ ...SMALL, src: served(SVG) }))).to.eql(RED);
  });
});
