import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { assertNothingShifts } from './shift.mjs';
import {
  BASE,
  copied,
  edit,
  MOVING,
  open,
  openWholeHome,
  ownFiles,
  playgroundStarted,
  press,
  SITE,
  textOf,
} from './support.mjs';

const HOSTILE = '"><img src=x onerror=alert(1)></pixel-blocks><script>alert(2)</script>';

test('embed.html fills its frame, keeps hostile text as text, and takes only our attributes', async () => {
  const query = new URLSearchParams({
    text: HOSTILE,
    GRID: '40',
    'amp;effect': 'none',
    width: '10',
    color: 'red;background:url(/leak)',
    font: 'var(--x, url(/leak))',
    onload: 'alert(3)',
    style: 'display:none',
    id: 'x',
    hidden: '',
    innerHTML: '<b>x</b>',
    ['__proto__']: 'x',
  });
  const page = await open(`embed.html?${query}`, { width: 300, height: 120 });
  const found = await page.$eval('pixel-blocks', async (element) => ({
    isDrawn: await element.ready,
    attributes: Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
    size: [element.offsetWidth, element.offsetHeight],
    tags: [...document.body.querySelectorAll('*')].map(({ localName }) => localName),
  }));
  assert.deepEqual(found, {
    isDrawn: true,
    attributes: { text: HOSTILE, grid: '40', effect: 'none', width: '10' },
    size: [300, 120],
    tags: ['p', 'code', 'code', 'pixel-blocks'],
  });
});

test("the iframe keeps its shape in a narrow page, and says that it can't follow scrolling", async () => {
  const page = await edit('src=dune.jpg&width=640&effect=dissolve&trigger=scroll', { hasGpu: false });
  await page.$eval('pixel-blocks', ({ ready }) => ready);
  const iframe = await copied(page, 'Copy iframe');
  assert.match(await textOf(page, '#notices'), /can't follow its page's scrolling/);
  assert.doesNotMatch(iframe, /trigger/);
  ownFiles.set('host.html', `<!doctype html><body style="margin:0">${iframe}`);
  const host = await open('/own/host.html', { width: 320, hasGpu: false });
  assert.deepEqual(
    await host.$eval('iframe', (frame) => [frame.offsetWidth, frame.offsetHeight]),
    // The picture is 640 by 400, with a bleed of 96 on each side.
    [320, Math.round((320 * 592) / 832)],
  );
});

test('nothing shifts when the script of the snippet runs', () =>
  assertNothingShifts('src=cat.jpg&width=640', { hasGpu: false }));

test('the gallery shows every effect, its presets open, and every link stays on the site', async () => {
  const page = await openWholeHome({ hasGpu: false });
  const links = await page.$$eval('a', (all) => all.map(({ href }) => href));
  const effects = await page.$$eval('#presets pixel-blocks', (all) => all.map(({ effect }) => effect));
  for (const link of new Set(links.map((link) => link.split('#')[0]))) {
    assert.ok(link.startsWith(BASE), link);
    assert.equal((await fetch(link)).status, 200, link);
  }
  for (const name of readdirSync(SITE).filter((name) => /^pixel-blocks.*\.(js|zip)$/.test(name)))
    assert.ok(links.includes(BASE + name), `${name} is not offered.`);

  assert.ok(page.requests.includes(`${BASE}pixel-blocks/pixel-blocks.js`));
  assert.ok(!page.requests.includes(`${BASE}pixel-blocks.js`));

  await Promise.all([page.waitForNavigation(), page.click('#presets li:nth-child(2) a')]);
  await playgroundStarted(page);
  assert.equal(await page.$eval('pixel-blocks', ({ effect }) => effect), effects[1]);
  const offered = await page.$$eval('fieldset.chips button', (all) =>
    all.map(({ textContent }) => textContent.trim()),
  );
  assert.deepEqual(new Set(effects.join(' ').split(' ')), new Set(offered));
});

test('without a GPU, every picture of the home page shows, models too', async () => {
  const page = await openWholeHome({ hasGpu: false });
  const blank = () =>
    page.$$eval('pixel-blocks', async (all) => {
      const isBlank = async (element) => {
        await element.ready;
        await element.updateComplete;
        const picture =
          element.shadowRoot.querySelector('[part=poster]') ?? element.children[element.currentIndex];
        await picture?.decode?.();
        const isShown = picture?.checkVisibility({ opacityProperty: true, visibilityProperty: true });
        return !((isShown && picture.offsetWidth > 50) || element.textContent.trim());
      };
      const verdicts = await Promise.all(all.map(isBlank));
      return all.filter((_, index) => verdicts[index]).map(({ outerHTML }) => outerHTML);
    });
  assert.deepEqual(await blank(), []);
  await page.$eval('#morph', (story) => story.scrollIntoView({ block: 'end' }));
  await (await page.waitForSelector('#morph [src="model.glb"] img')).evaluate((image) => image.decode());
  assert.deepEqual(await blank(), []);
});

test('on a phone, upright or on its side, each story is wholly in sight', async () => {
  const page = await open('index.html', { hasGpu: false });
  for (const [width, height] of [
    [568, 320],
    [844, 390],
    [360, 640],
  ]) {
    await page.setViewport({ width, height });
    const cutOff = await page.$$eval('.story', (stories) =>
      stories.flatMap((story) => {
        story.scrollIntoView({ block: 'center' });
        const barEnd = Math.max(document.querySelector('.bar').getBoundingClientRect().bottom, 0);
        return [...story.querySelectorAll('h2, li, a, pixel-blocks')]
          .filter((part) => {
            const { top, bottom, height } = part.getBoundingClientRect();
            return top < barEnd || bottom > innerHeight || height < 15;
          })
          .map(({ localName }) => `${story.id} ${localName}`);
      }),
    );
    assert.deepEqual(cutOff, [], `At ${width} × ${height}: ${cutOff}`);
  }
});

test('the home page stays paused after a visit elsewhere, and its bar takes the focus without a jump', async () => {
  const page = await open('index.html', { hasGpu: false, ...MOVING });
  await press(page, 'Pause all motion');
  for (const link of ['nav [href*=playground]', '.brand'])
    await Promise.all([page.waitForNavigation(), page.click(link)]);
  await page.$eval('#gallery', (gallery) => gallery.scrollIntoView());
  await page.waitForSelector('#presets pixel-blocks');
  assert.ok(await page.$$eval('pixel-blocks', (all) => all.every(({ paused }) => paused)));

  await page.evaluate(() => scrollTo(0, 1500));
  for (let tabs = 0; tabs < 3; tabs++) await page.keyboard.press('Tab');
  assert.deepEqual(await page.evaluate(() => [!!document.activeElement.closest('.bar'), scrollY]), [
    true,
    1500,
  ]);
});

test("without a GPU, the keyboard fills the home page's cart, and opens and closes a card", async () => {
  const page = await open('index.html', { hasGpu: false, ...MOVING });
  await page.waitForSelector('#topple:disabled');
  assert.match(await page.$eval('.cue', ({ innerText }) => innerText), /^This browser can't draw blocks/);
  await page.focus('.shop li:nth-child(2) .add');
  await page.keyboard.press('Enter');
  await page.waitForSelector('#count::-p-text(1)');
  await page.focus('.shop li:nth-child(2) .open');
  await page.keyboard.press('Enter');
  await page.waitForSelector('.shop .back:focus', { visible: true });
  assert.equal(await textOf(page, '.shop h3'), 'The bay');
  await page.keyboard.press('Escape');
  await page.waitForSelector('.shop li:nth-child(2) .open:focus', { visible: true });
  assert.ok(await page.$('.shop article[hidden]'));
});

test('the manual goes from page to page, finds a word, and runs a snippet', async () => {
  const page = await open('manual/index.html', { width: 1000, height: 600 });
  const frame = await (await page.waitForSelector('.live-snippet iframe')).contentFrame();
  await frame.waitForSelector('pixel-blocks:state(ready)');
  await page.click('.VPSidebar [href$="architecture.html"]');
  await page.waitForSelector('h1#architecture');
  assert.equal(page.url(), `${BASE}manual/architecture.html`);
  await page.click('#local-search button');
  await (await page.waitForSelector('#localsearch-input')).type('shortcode');
  await (await page.waitForSelector('a.result[href*="cms.html#wordpress"]')).click();
  await page.waitForSelector('#wordpress');
  assert.equal(page.url(), `${BASE}manual/cms.html#wordpress`);
  await page.click('#local-search button');
  await page.waitForSelector('a.result');
  await page.keyboard.type('gsap\n');
  await page.waitForSelector('#gsap-with-scrolltrigger');
  assert.equal(page.url(), `${BASE}manual/recipes.html#gsap-with-scrolltrigger`);
});
