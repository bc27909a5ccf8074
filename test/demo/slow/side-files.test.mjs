// Scenes for which the classic script loads further files. A page that logs a warning fails its test.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertFolderRuns, changed, saved, shotOf } from '../saving.mjs';
import { BASE, drop, edit, frameOf, open, ownFile, ownFiles, sample } from '../support.mjs';

const TOPPLE = 'src=dune.jpg&width=160&grid=12&effect=topple&trigger=manual&topple-onto=.landing';

async function topple(page) {
  await frameOf(page, 0);
  await page.$eval('pixel-blocks', (element) => {
    element.progress = 1;
    return element.advance(2);
  });
}

async function assertLands(page) {
  await page.setViewport({ width: 720, height: 480 });
  await frameOf(page, 0);
  const { x, y, width } = await (await page.$('h2.landing')).boundingBox();
  const onHeading = { x: x + 0.35 * width, y, width: 0.3 * width, height: 10 };
  const before = await shotOf(page, onHeading);
  await topple(page);
  const share = changed(before, await shotOf(page, onHeading));
  assert.ok(share > 0.15, `Blocks cover ${share} of the heading's top at ${page.url()}`);
}

async function assertErases(page) {
  await frameOf(page, 0);
  const erased = await page.$eval('pixel-blocks', async (element) => {
    element.pointers = [{ x: 0.5, y: 0.5 }];
    await element.advance(0.2);
    return element.erased;
  });
  assert.ok(erased > 0.02 && erased < 0.9, `${erased} is erased.`);
}

test('blocks land on the stand-in page in the preview, in its PNG and in the folder', async () => {
  const page = await edit(TOPPLE);
  await assertLands(page);
  const [{ data }] = (await saved(page, 'png', { size: 160 })).frames;
  const lower = data.slice(4 * Math.round(0.7 * (data.length / 4)));
  assert.ok(lower.filter((alpha, at) => at % 4 === 3 && alpha > 200).length > 100);
  await assertFolderRuns(page, 'topple', ['dune.jpg'], assertLands);
});

test('in a GIF, which has no stand-in page, the blocks topple in their box', async () => {
  const page = await edit(`${TOPPLE}&gravity-strength=12`);
  const { frames } = await saved(page, 'gif', { size: 64, seconds: 1.6 });
  assert.ok(
    changed(frames[0], frames.at(-1)) > 0.03,
    `Only ${changed(frames[0], frames.at(-1))} of it changed.`,
  );
});

test('the folder of a scratch card runs', async () => {
  const page = await edit('src=dune.jpg&width=160&effect=erase&erase-radius=30px', { hasGpu: false });
  await assertFolderRuns(page, 'erase', ['dune.jpg'], assertErases);
});

test('the folder of a slideshow with controls, a text and two models shows each slide', async () => {
  const link = 'slide=Hi&src=cat.jpg&src=model.glb&width=160&grid=16&effect=none&controls=';
  const page = await edit(link, { hasGpu: false });
  await page.click('[value=add]');
  await drop(page, ownFile('own gem.glb', sample('gem.glb')));
  await assertFolderRuns(page, 'slides', ['model.glb', 'model.webp', 'own gem.glb'], async (unzipped) => {
    await frameOf(unzipped, 0);
    const frames = new Set();
    for (let slide = 0; slide < 4; slide++) {
      await unzipped.waitForFunction(
        (slide) => document.querySelector('pixel-blocks').currentIndex === slide,
        {},
        slide,
      );
      frames.add(await unzipped.$eval('pixel-blocks', async (element) => (await element.toBlob()).size));
      await unzipped.click('pixel-blocks >>> [part~=next]');
    }
    assert.equal(frames.size, 4);
  });
});

test('embed.html erases and topples in a sandbox, on a server that sends no CORS headers', async () => {
  const frameWith = async (query) => {
    ownFiles.set(
      'host.html',
      `<!doctype html><iframe sandbox="allow-scripts" src="${BASE}embed.html?text=Hi&grid=24&${query}"></iframe>`,
    );
    const frame = await (await (await open('/own/host.html')).$('iframe')).contentFrame();
    // The element gets its scene only once the side files have arrived.
    await frame.waitForSelector('pixel-blocks[text]');
    return frame;
  };
  await assertErases(await frameWith('effect=erase'));
  const frame = await frameWith('effect=topple&bleed=page');
  assert.ok((await frameOf(frame, 0)) !== (await frameOf(frame, 0.7)));
});
