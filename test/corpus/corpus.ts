// Run by `npm run test:corpus -- DIR`, which lists the folder's files in `corpus`.
import { expect } from '@open-wc/testing';
import { create, onBothBackends, record, warningsOf } from '../support/element.js';
import { coverage, difference, frameOf } from '../support/pixels.js';

declare const corpus: string[];

const VIDEO_OR_MODEL = /\.(glb|mp4|m4v|mov|webm|ogv)$/i;
const IMAGE = /\.(a?png|jpe?g|jfif|webp|avif|gif|bmp|ico|svg)$/i;
/** A picture is compared pixel for pixel up to this size, and a larger one is scaled to it. */
const MAX_SIDE = 2048;
const SVG_SIDE = 640;

function loadImage(src: string) {
  const image = Object.assign(new Image(), { src });
  return new Promise<HTMLImageElement | undefined>((resolve) => {
    image.onload = () => resolve(image);
    image.onerror = () => resolve(undefined);
  });
}

async function show(attributes) {
  const element = create(attributes);
  const errors = record(element, 'error');
  let isDrawn;
  const warnings = await warningsOf(async () => (isDrawn = await document.body.appendChild(element).ready));
  return { element, errors, warnings, isDrawn };
}

async function expectSameAsImage(src: string) {
  const image = await loadImage(src);
  if (!image) return expect((await show({ src })).errors, 'errors, as <img> refuses it').to.have.length(1);

  const longer = Math.max(image.naturalWidth, image.naturalHeight);
  const scale = /\.svg$/i.test(src) ? SVG_SIDE / longer : Math.min(MAX_SIDE / longer, 1);
  const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) => Math.ceil(side * scale));
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', {
    willReadFrequently: true,
  });
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, width, height);

  const { element, warnings } = await show({
    src,
    grid: width,
    width,
    height,
    fit: 'fill',
    style: 'max-width: none',
  });
  expect(warnings).to.be.empty;
  const { max, mean } = difference(await frameOf(element), context.getImageData(0, 0, width, height));
  // Scaled, the browser's filter is not our average, so single pixels may differ.
  expect(scale === 1 ? max : mean).to.be.at.most(2);
}

async function expectDrawn(src: string) {
  const { element, warnings, isDrawn } = await show({ src, grid: 96, width: 192 });
  expect(warnings).to.be.empty;
  expect(isDrawn).to.be.true;
  expect(coverage(await frameOf(element)).area).to.be.above(200);
}

onBothBackends('the corpus', () => {
  const files = corpus.filter((path) => IMAGE.test(path) || VIDEO_OR_MODEL.test(path));
  if (!files.length) throw new Error('The folder holds no picture, video or model.');
  for (const path of files) {
    const src = `/corpus/${path.split(/[\\/]/).map(encodeURIComponent).join('/')}`;
    it(path, () => (IMAGE.test(path) ? expectSameAsImage(src) : expectDrawn(src)));
  }
});
