// What the preview shows is what the visitor takes away.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { changed, saved, shotOf, start } from '../saving.mjs';
import {
  copied,
  downloaded,
  drag,
  edit,
  folderFrom,
  frameOf,
  MOVING,
  open,
  ownFiles,
  press,
  reveal,
  sample,
  showTab,
  tagOf,
  type,
} from '../support.mjs';

const PREVIEW = '#stage pixel-blocks';

const read = (page, name) => page.$eval(PREVIEW, (element, name) => element[name], name);

async function choose(page, preset) {
  await press(page, preset);
  await showTab(page, 'page');
}

for (const settings of [
  'effect=ripple&ripple-speed=0.15&ripple-height=0.3&ripple-width=0.3',
  'magnet-return=30&magnet-radius=0.4',
]) {
  test(`a PNG has what the mouse did to the picture, with ${settings}`, async () => {
    const page = await edit(`src=photo.jpg&width=120&grid=12&look=photo&${settings}`, MOVING);
    await page.$eval(PREVIEW, ({ ready }) => ready);
    const [untouched] = (await saved(page, 'png', { size: 120 })).frames;
    await drag(page, 20, 0);
    const drawn = (await read(page, 'stats')).frames;
    await page.waitForFunction(
      (drawn) => document.querySelector('pixel-blocks').stats.frames > drawn + 40,
      {},
      drawn,
    );
    const [touched] = (await saved(page, 'png', { size: 120 })).frames;
    assert.ok(changed(untouched, touched) > 0.02, `Only ${changed(untouched, touched)} of it differs.`);
  });
}

test('a dragged view is in the link, the snippet, the folder and the GIF', async () => {
  const page = await edit('src=photo.jpg&width=120&effect=none');
  await choose(page, 'Relief');
  await type(page, 'grid', '12');
  await showTab(page, 'page');
  const gif = async () => (await saved(page, 'gif', { size: 64, seconds: 0.1 })).frames[0];
  const before = await gif();
  await drag(page, 45, -10);
  const yaw = await read(page, 'cameraYaw');
  assert.ok(yaw > 10, `The view is at ${yaw}.`);
  assert.ok(changed(before, await gif()) > 0.1, 'The GIF has the old view.');

  const link = await copied(page, 'Copy link');
  ownFiles.set('photo.jpg', sample('photo.jpg'));
  ownFiles.set('page.html', `<!doctype html>${await copied(page, 'Copy snippet')}`);
  const folder = await folderFrom(page);
  const linked = await edit(link);
  assert.equal(await read(linked, 'cameraYaw'), yaw);
  const frame = await frameOf(linked);
  for (const path of ['/own/page.html', folder]) assert.ok(frame === (await frameOf(await open(path))), path);
});

test('a dragged view outlasts a new start, is one step of the history, and goes with its look', async () => {
  const page = await edit('src=photo.jpg&width=120&grid=6&effect=none&orbit=');
  await page.$eval(PREVIEW, ({ ready }) => ready);
  await drag(page, 30, 0);
  const yaw = await read(page, 'cameraYaw');
  assert.ok(yaw > 10);
  await press(page, 'Start again');
  await choose(page, 'Ripple');
  assert.equal(await read(page, 'cameraYaw'), yaw);
  await choose(page, 'Pixels');
  assert.equal(await read(page, 'cameraYaw'), 0);
  for (const wanted of [yaw, yaw, 0]) {
    await press(page, 'Undo');
    assert.equal(await read(page, 'cameraYaw'), wanted);
  }
});

for (const [effect, ways] of Object.entries({ dissolve: 'down', assemble: 'up' })) {
  test(`a folder in which scrolling plays ${effect} opens on the whole picture, with a cue`, async () => {
    const page = await edit(`src=photo.jpg&width=120&grid=8&effect=${effect}&trigger=scroll`, {
      hasGpu: false,
    });
    const unzipped = await open(await folderFrom(page), MOVING);
    await unzipped.$eval('pixel-blocks', ({ ready }) => ready);
    for (const part of ['pixel-blocks', `p::-p-text(Scroll ${ways} to)`])
      assert.ok(await (await unzipped.$(part)).isIntersectingViewport({ threshold: 1 }), part);
    assert.equal(await unzipped.$eval('pixel-blocks', ({ progress }) => progress), ways === 'up' ? 1 : 0);
    await unzipped.mouse.wheel({ deltaY: ways === 'up' ? -150 : 150 });
    await unzipped.waitForFunction(
      () => Math.abs(document.querySelector('pixel-blocks').progress - 0.5) < 0.3,
    );
  });
}

for (const preset of ['Fall', 'Shatter']) {
  test(`with ${preset}, each of three slides shows whole`, async () => {
    const page = await edit('src=photo.jpg&src=cat.jpg&src=dune.jpg&width=60&grid=6&fit=cover&motion=always');
    await choose(page, preset);
    if (preset === 'Shatter') await page.click(PREVIEW);
    await page.mouse.move(0, 0);
    const wholeSlides = await page.$eval(PREVIEW, async (element) => {
      element.pause();
      const context = new OffscreenCanvas(20, 10).getContext('2d', { willReadFrequently: true });
      const whole = new Set();
      for (let second = 0; second < 19; second++) {
        await element.advance(1);
        context.reset();
        context.drawImage(await createImageBitmap(await element.toBlob()), 0, 0, 20, 10);
        const alphas = context.getImageData(0, 0, 20, 10).data.filter((_, at) => at % 4 === 3);
        if (alphas.every((alpha) => alpha > 250)) whole.add(element.currentIndex);
      }
      return [...whole].sort();
    });
    assert.deepEqual(wholeSlides, [0, 1, 2]);
  });
}

test('a paused frame stays while it is tuned', async () => {
  const page = await edit('src=photo.jpg&width=100&grid=8&effect=dissolve', { ...MOVING, width: 1100 });
  await page.$eval(PREVIEW, ({ ready }) => ready);
  const { width, height } = await (await page.$('#timeline')).boundingBox();
  await page.click('#timeline', { offset: { x: 0.65 * width, y: height / 2 } });
  const progress = await read(page, 'progress');
  assert.ok(Math.abs(progress - 0.65) < 0.05, `It is at ${progress}.`);
  await reveal(await page.$('[aria-label="dissolve-angle slider"]'));
  await page.keyboard.press('PageUp');
  await type(page, 'duration', '3');
  assert.match(await tagOf(page), /dissolve-angle=.* duration="3"/);
  assert.deepEqual([await read(page, 'paused'), await read(page, 'progress')], [true, progress]);
});

for (const sources of ['src=video.webm', 'src=video.webm&src=cat.jpg']) {
  test(`"Start again" restarts the video of ${sources}`, async () => {
    const page = await edit(`${sources}&width=100&effect=none&rest=image`, MOVING);
    const timeIs = (from, to) =>
      page.waitForFunction(
        (from, to) => {
          const element = document.querySelector('#stage pixel-blocks');
          const video = element?.querySelector('video') ?? element?.shadowRoot.querySelector('video');
          // The video would otherwise come round to its start by itself.
          if (video) video.loop = false;
          return video?.currentTime > from && video.currentTime < to;
        },
        {},
        from,
        to,
      );
    await timeIs(1.5, 99);
    await press(page, 'Start again');
    await timeIs(0, 1.4);
  });
}

for (const preset of ['Relief', 'Flag']) {
  test(`the iframe of ${preset} has room for its edges`, async () => {
    const page = await edit('src=photo.jpg&width=150&motion=always&paused=');
    await choose(page, preset);
    await page.$eval(PREVIEW, ({ ready }) => ready);
    ownFiles.set('host.html', `<!doctype html><body style="margin:0">${await copied(page, 'Copy iframe')}`);
    const host = await open('/own/host.html');
    const iframe = await host.$('iframe');
    await frameOf(await iframe.contentFrame());
    const { data, width, height } = await shotOf(host, await iframe.boundingBox());
    const drawn = Array.from({ length: width * height }, (_, at) => at).filter(
      (at) => data[4 * at + 2] < 160,
    );
    const isOnEdge = (at) => at < width || at >= width * (height - 1) || [0, width - 1].includes(at % width);
    assert.ok(drawn.length > 5000, `Only ${drawn.length} pixels are drawn.`);
    assert.deepEqual(drawn.filter(isOnEdge), []);
  });
}

test('a GIF loops only if it was asked to', async () => {
  const page = await edit('src=photo.jpg&effect=dissolve&duration=0.12&width=60&grid=6');
  const repeats = async () => {
    const { bytes } = await downloaded(() => start(page, 'gif', { size: 32 }));
    return page.evaluate(
      async (bytes) => {
        const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type: 'image/gif' });
        await Promise.all([decoder.tracks.ready, decoder.completed]);
        return `${decoder.tracks[0].repetitionCount}`;
      },
      [...bytes],
    );
  };
  assert.equal(await repeats(), '0');
  await page.$eval('#set-loop', (box) => box.click());
  assert.equal(await repeats(), 'Infinity');
});

test('Bricks gives a headline enough bricks to be read, whichever is chosen first', async () => {
  const page = await edit('src=photo.jpg&width=640&effect=none&paused=');
  const rows = () => page.$eval(PREVIEW, async (element) => (await element.ready) && element.stats.rows);
  for (const look of ['Bricks', 'Beads']) {
    await choose(page, 'Cat');
    await choose(page, look);
    await press(page, 'Your text');
    await page.keyboard.sendCharacter('Summer sale');
    assert.ok((await rows()) >= 12, `${look} has ${await rows()} rows.`);
    await choose(page, 'Photo');
    await choose(page, look);
    assert.ok((await rows()) >= 12, `${look} has ${await rows()} rows.`);
  }
});

test('blocks that may cross the page are saved with room round their box', async () => {
  const page = await edit('src=photo.jpg&width=120&grid=8&effect=topple&topple-onto=h2&bleed=page');
  await page.$eval(PREVIEW, ({ ready }) => ready);
  assert.match(await tagOf(page), /topple-onto="h2" bleed="page"/);
  const [png] = (await saved(page, 'png', { size: 120 })).frames;
  const [gif] = (await saved(page, 'gif', { size: 120, seconds: 0.1 })).frames;
  const share = ({ data }, isDrawn) =>
    data.filter((_, at) => at % 4 === 0 && isDrawn(data, at)).length / (data.length / 4);
  for (const drawn of [
    share(png, (data, at) => data[at + 3] > 200),
    share(gif, (data, at) => data[at + 2] < 200),
  ])
    assert.ok(Math.abs(drawn - 0.2) < 0.04, `The picture covers ${drawn} of the frame.`);
  assert.equal(await read(page, 'bleed'), 'page');
});
