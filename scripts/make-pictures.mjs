// Draws the pictures of the README and the manual into docs/pictures/: all of them, or those that are named.
import { fileURLToPath } from 'node:url';
import puppeteer from 'puppeteer-core';
import { chromiumOptions } from './chromium.mjs';

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const art = (name) => `../demo/public/art/${name}`;

const beside = (photo, attributes, more) => ({
  panels: [photo, 'logo.svg'].map((file) => ({ files: [file], attributes })),
  ...more,
});
const changing = (effect) => ({
  panels: [
    ['dune.jpg', 'lake.jpg'],
    ['city.jpg', 'waves.jpg'],
  ].map((files) => ({ files, attributes: `effect=${effect} progress=0.25` })),
});
const still = (...panels) => ({
  panels: panels.map(([file, attributes]) => ({ files: [file], attributes })),
});

/** Each has some panels side by side. `seconds` pass, and the pointer sweeps or presses meanwhile. */
const PICTURES = {
  hero: {
    ...still(['colosseum.jpg', ''], ['model.glb', 'spin=0 effect=none grid=44 look=voxel']),
    sweeps: true,
    widths: [860, 380],
    height: 600,
  },
  magnet: beside('colosseum.jpg', '', { sweeps: true }),
  wave: beside('lake.jpg', 'effect=wave'),
  ripple: beside('dune.jpg', 'effect=ripple camera-pitch=-25', { presses: true, seconds: 0.5 }),
  gravity: beside('dune.jpg', 'effect=gravity', { seconds: 0.7 }),
  flow: beside('waves.jpg', 'effect=flow', { seconds: 1 }),
  spray: beside('city.jpg', 'effect=spray'),
  erase: beside('lake.jpg', 'effect=erase', { sweeps: true }),
  assemble: beside('lake.jpg', 'effect=assemble progress=0.55'),
  gather: beside('dune.jpg', 'effect=gather progress=0.5'),
  collapse: beside('dune.jpg', 'effect=collapse progress=0.33'),
  dissolve: beside('dune.jpg', 'effect=dissolve progress=0.42'),
  shatter: beside('colosseum.jpg', 'effect=shatter progress=0.25'),
  topple: beside('dune.jpg', 'effect=topple progress=1', { seconds: 0.8 }),
  flip: changing('flip'),
  morph: changing('morph'),
  solids: still(
    ['city.jpg', 'look=voxel grid=56 depth=0.1 camera-yaw=22 camera-pitch=-20'],
    ['waves.jpg', 'look=brick grid=32 camera-pitch=-14'],
  ),
  palette: still(
    ['lake.jpg', 'grid=95 palette=8'],
    ['colosseum.jpg', 'grid=190 palette="#0f380f #306230 #8bac0f #e0f8d0" dither'],
  ),
};

function markupOf({ panels, widths = [380, 380], height = 238 }) {
  const elements = panels.map(({ files, attributes }, at) => {
    const sources = files.map((file) =>
      file.endsWith('.glb') ? [`src="${art(file)}"`, ''] : ['', `<img src="${art(file)}">`],
    );
    return `<pixel-blocks paused rest=blocks quality=full motion=always trigger=manual width=${widths[at]} height=${height}
      ${sources[0][0]} ${attributes}>${sources.map(([, child]) => child).join('')}</pixel-blocks>`;
  });
  return `<div style="display:inline-flex;gap:56px;padding:44px;background:#f3f1ec">${elements.join('')}</div>`;
}

async function act(holder, { sweeps, presses, seconds = 0 }) {
  for (const element of holder.children) {
    await element.ready;
    if (presses) element.pulse(0.6, 0.45);
    for (let step = 0; sweeps && step <= 8; step++) {
      element.pointers = [{ x: 0.4 + step * 0.04, y: 0.68 - step * 0.04 }];
      await element.advance(1 / 15);
    }
    await element.advance(seconds);
  }
}

const browser = await puppeteer.launch(chromiumOptions('--allow-file-access-from-files'));
const page = await browser.newPage();
await page.setViewport({ width: 1500, height: 800 });
// Any page of the project's folder will do.
await page.goto(new URL('../bench/case.html', import.meta.url).href);
await page.addScriptTag({ url: '../dist/pixel-blocks.js' });
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES)) {
  await page.$eval('body', (body, markup) => (body.innerHTML = markup), markupOf(PICTURES[name]));
  const holder = await page.$('body > div');
  await holder.evaluate(act, PICTURES[name]);
  await holder.screenshot({ path: inProject(`docs/pictures/${name}.jpg`), quality: 85 });
}
await browser.close();
