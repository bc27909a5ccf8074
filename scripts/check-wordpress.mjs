// Tries the zipped plugin in a real WordPress, as authors and visitors meet it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, it } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import { POSTS } from '../test/released/8969557/wordpress.mjs';
import { temporaryFolder } from './package/install.mjs';
import {
  assertMoved,
  BACKENDS,
  hold,
  launch,
  readyElement,
  shareChanged,
  shareDiffering,
  shareStirred,
  visit,
} from './package/visit.mjs';
import { startSite } from './wordpress/site.mjs';
import { zipPlugin } from './wordpress/zip.mjs';
import { ROOT } from './root.mjs';

const zip = join(temporaryFolder(), 'plugin.zip');
await zipPlugin(zip);
const site = await startSite(zip);
const [cat, rocket, gem] = ['cat.jpg', 'rocket.jpg', 'gem.glb'].map((name) =>
  site.ask('upload', join(ROOT, 'demo/public/art', name)),
);
// Pages are compared exactly, and Chromium's GPU rasteriser doesn't scale an <img> the same way each time.
const browser = await launch('--disable-gpu-rasterization');
after(() => browser.close());

/** Publishes a post as `user`, and opens it as a visitor. */
function withPost(content, use, user = 'author') {
  return visit(browser, site.ask('publish', user, content), async (seen) => {
    await use(seen);
    assert.deepEqual(seen.complaints, []);
    assert.deepEqual(
      seen.requests.filter((url) => url.startsWith('http') && !url.startsWith(site.url)),
      [],
    );
  });
}

/** It leaves the page first, because a script that is turned off while it runs throws. */
async function reopen(page, hasScript) {
  const url = page.url();
  await page.goto('about:blank');
  await page.setJavaScriptEnabled(hasScript);
  await page.goto(url, { waitUntil: 'networkidle0' });
}

function attributesOf(page) {
  return page.$$eval('pixel-blocks', (all) =>
    all.map(({ attributes }) => Object.fromEntries([...attributes].map(({ name, value }) => [name, value]))),
  );
}

for (const backend of BACKENDS) {
  it(`shows moving blocks for an Author's shortcode, on ${backend}`, () =>
    withPost(
      `[pixel-blocks src="${cat}" width="300" grid="40" effect="wave" backend="${backend}"]`,
      async ({ page, requests }) => {
        const element = await readyElement(page, 'pixel-blocks');
        assert.equal(await element.evaluate((blocks) => blocks.currentBackend), backend);
        await hold(element);
        assertMoved(await shareChanged(element, () => element.evaluate((blocks) => blocks.advance(1))));
        assert.ok(!requests.some((url) => url.includes('models')));
      },
    ));
}

for (const [title, { content, markup }] of Object.entries(POSTS)) {
  // The browser suite runs this markup, beside the pictures that it names.
  it(`makes the released markup of ${title}`, async () => {
    const page = await (await fetch(site.ask('publish', 'author', content))).text();
    const [element] = /<pixel-blocks[\s>].*?<\/pixel-blocks>/s.exec(page) ?? [];
    // WordPress adds hints of its own to every image.
    assert.equal(element?.replace(/ (decoding|loading|fetchpriority)="\w+"/g, ''), markup);
    assert.match(page, /<script [^>]*src=.[^>]*\/assets\/pixel-blocks\.js/);
  });
}

it('shows the picture, at its size, without the script', () =>
  withPost(`[pixel-blocks src="${cat}" width="300" alt="A cat"]`, async ({ page }) => {
    await reopen(page, false);
    const seen = await page.$eval('pixel-blocks img', (image) => [
      image.alt,
      image.width,
      image.naturalWidth > 0,
    ]);
    assert.deepEqual(seen, ['A cat', 300, true]);
  }));

it('gives each kind of shortcode its box before the script has run, also on a narrow page', () => {
  const images = `<img src="${cat}" width="451" height="300" alt="Tom &amp; Jerry"><img src="${rocket}">`;
  const shortcodes = [
    `src="${cat}" /]`,
    `src="${cat}" width="500" height="120" fit="cover" /]`,
    `src="${cat}" height="90" /]`,
    `src="${cat}" width="50%" /]`,
    `src="${gem}" /]`,
    `src="${gem}" width="200" /]`,
    `text="Hi" width="400" height="100" /]`,
    `trigger="manual"]${images}[/pixel-blocks]`,
  ];
  const content = shortcodes.map((rest) => `[pixel-blocks effect="none" grid="12" ${rest}`).join('\n\n');
  return withPost(content, async ({ page }) => {
    const boxes = () =>
      page.$$eval('.pixel-blocks-shortcode', async (all) => {
        await Promise.all([...document.querySelectorAll('pixel-blocks')].map(({ ready }) => ready));
        return all.flatMap((line) => {
          const picture = line.querySelector(':defined:is(pixel-blocks, img)') ?? line.firstChild;
          return [picture.offsetWidth, picture.offsetHeight, line.offsetHeight];
        });
      });
    for (const width of [340, 1000]) {
      await page.setViewport({ width, height: 3000 });
      const seen = [];
      for (const hasScript of [false, true]) {
        await reopen(page, hasScript);
        if (hasScript) await page.waitForSelector('pixel-blocks:defined');
        seen.push(await boxes());
      }
      const [before, after] = seen;
      assert.equal(before.length, 3 * shortcodes.length);
      assert.ok(
        before.every((length, at) => Math.abs(length - after[at]) <= 1),
        `At ${width}:\n${before}\n${after}`,
      );
    }
    assert.equal(await page.$eval('[trigger=manual] img', ({ alt }) => alt), 'Tom & Jerry');
  });
});

const LOADER_TAG = /<script [^>]*src=.([^'"]*\/assets\/pixel-blocks\.js\?ver=\w+).[^>]*><\/script>/;
const BUNDLE_TAG = '<script src="/cache/bundle.js"></script>';
/** What optimisers and caches do to a page. Each gets the page without our script, and that script's address. */
const OPTIMISERS = {
  'merges it into a bundle in the footer': (page) => page.replace('</body>', `${BUNDLE_TAG}</body>`),
  'merges it into a bundle in the head': (page) => page.replace('</head>', `${BUNDLE_TAG}</head>`),
  'delays it until the visitor moves': (page, src) =>
    `${page}<script>addEventListener('pointermove', () => document.body.append(
      Object.assign(document.createElement('script'), { src: '${src}' })), { once: true })</script>`,
  'serves a page from before the module': (page, src) =>
    page.replace(/<link [^>]*pixel-blocks-module[^>]*>/, `<script src="${src}"></script>`),
  'moves it to a CDN without CORS': (page, src, cdn) =>
    `${page}<script src="${src}"></script>`.replaceAll(
      `${site.url}/wp-content/plugins/`,
      `${cdn}wp-content/plugins/`,
    ),
};

for (const [title, optimise] of Object.entries(OPTIMISERS)) {
  it(`loads the module once when a host ${title}`, async (test) => {
    const post = site.ask('publish', 'author', `[pixel-blocks src="${cat}" width="200" grid="20"]`);
    const original = await (await fetch(post)).text();
    const [tag, src] = LOADER_TAG.exec(original);
    const cdn = await site.serveAsCdn();
    test.after(() => cdn.close());
    site.put('cache/bundle.js', `${await (await fetch(src)).text()};window.restOfBundleRan = true;`);
    site.put('cache/page.html', optimise(original.replace(tag, ''), src, cdn.url));
    await visit(browser, `${site.url}/cache/page.html`, async ({ page, requests, complaints }) => {
      await page.mouse.move(5, 5);
      const element = await readyElement(page, 'pixel-blocks');
      assertMoved(await shareStirred(element));
      assert.equal(await element.evaluate(({ constructor }) => typeof constructor.disintegrate), 'function');
      assert.equal(await page.evaluate(() => !!window.restOfBundleRan), title.includes('bundle'));
      const modules = requests.filter(
        (url) => url.startsWith(site.url) && url.includes('assets/pixel-blocks/'),
      );
      assert.match(modules[0], /\/pixel-blocks\.js\?ver=\w+$/);
      assert.equal(modules.filter((url) => url.includes('/pixel-blocks.js')).length, 1);
      assert.deepEqual(complaints, []);
    });
  });
}

it('lines a shortcode up with the text', () =>
  withPost(`Some text.\n\n[pixel-blocks src="${cat}" width="300"]`, async ({ page }) => {
    await readyElement(page, 'pixel-blocks');
    const leftOf = (selector) => page.$eval(selector, (each) => each.getBoundingClientRect().left);
    assert.equal(await leftOf('pixel-blocks'), await leftOf('.entry-content p'));
  }));

it('reads a pasted shortcode as it reads a clean one', () => {
  const variants = [
    `src="${cat}?a=1&b=2" effect="magnet wave" key-color="black" alt="Tom’s cat" paused="true"`,
    `src=”${cat}?a=1&amp;b=2″ effect=“magnet wave” key-color=‘black’ alt=‘Tom’s cat’ paused=yes`,
    `SRC=${cat}?a=1&#038;b=2&nbsp;Effect = 'magnet wave'\u00a0key_color=black\nalt=&#8221;Tom&#8217;s cat&#8221; paused loop=no`,
    `paused src=&quot;${cat}?a=1&amp;b=2&quot; effect=&quot;magnet wave&quot; keyColor="black" alt="Tom’s cat" loop="false" /`,
  ];
  return withPost(variants.map((text) => `[pixel-blocks ${text}]`).join('\n\n'), async ({ page }) => {
    const expected = {
      src: `${cat}?a=1&b=2`,
      effect: 'magnet wave',
      'key-color': 'black',
      alt: 'Tom’s cat',
      paused: true,
    };
    const seen = (await attributesOf(page)).map((each) => ({ ...each, paused: 'paused' in each }));
    assert.deepEqual(
      seen,
      variants.map(() => expected),
    );
  });
});

it('keeps quotes and markup as text, and drops what is not an attribute of ours', () => {
  const text = `"><img src=x onerror="window.ran=1"> it's <b>bold</b> &lt; [gallery]`;
  const typed = text.replace(/[&<>"[\]]/g, (letter) => `&#${letter.charCodeAt(0)};`);
  const block = JSON.stringify({ settings: { text: typed, onclick: 'window.ran=1', grid: [1] } });
  const content = `[pixel-blocks text="${typed}" onclick="window.ran=1" style="color:red" src="javascript:window.ran=1"]

[pixel-blocks src="${cat}" alt='Say "hi" <b>now</b>" onload="window.ran=1']

<!-- wp:pixel-blocks/picture ${block} /-->`;
  return withPost(content, async ({ page }) => {
    const alt = 'Say "hi" <b>now</b>" onload="window.ran=1';
    assert.deepEqual(await attributesOf(page), [{ text }, { src: cat, alt }, { text }]);
    assert.deepEqual(await page.$$eval('.entry-content :is(img, b)', (all) => all.map((each) => each.alt)), [
      alt,
    ]);
    await (await readyElement(page, 'pixel-blocks')).click();
    assert.equal(await page.evaluate(() => window.ran), undefined);
  });
});

it('takes enclosed images as a slideshow', () =>
  withPost(
    `[pixel-blocks effect="morph" trigger="manual" width="200" grid="20"]\n<img src="${cat}">\n<img src="${rocket}">\n[/pixel-blocks]`,
    async ({ page }) => {
      const element = await readyElement(page, 'pixel-blocks');
      const seek = async (blocks) => ((blocks.progress = 0.5), await blocks.advance(0), blocks.currentIndex);
      assert.equal(await element.evaluate(seek), 1);
    },
  ));

it('shows a model, with support from its own folder', () =>
  withPost(`[pixel-blocks src="${gem}" width="200" grid="30"]`, async ({ page }) => {
    const element = await readyElement(page, 'pixel-blocks');
    assert.deepEqual(
      await element.evaluate((blocks) => [blocks.stats.blocks, blocks.children.length]),
      [900, 0],
    );
  }));

for (const [user, content] of Object.entries({
  author: `<img src="${cat}" width="300" data-pixel-blocks="magnet" data-pixel-blocks-grid="30">`,
  admin: `<pixel-blocks src="${cat}" width="300" grid="30"></pixel-blocks>`,
})) {
  it(`loads the script for markup typed by an ${user}`, () =>
    withPost(
      content,
      async ({ page }) =>
        assertMoved(await shareStirred(await readyElement(page, 'pixel-blocks, [data-pixel-blocks]'))),
      user,
    ));
}

it('leaves a page of marked images as it is without the plugin, and lays their blocks on them', async () => {
  const figure = (json, classes, inner) =>
    `<!-- wp:image ${JSON.stringify(json)} --><figure class="wp-block-image ${classes}">${inner}</figure><!-- /wp:image -->`;
  const contentWith = (mark) => {
    const image = (src, more = '') => `<img src="${src}" alt="" ${more} ${mark}/>`;
    const text = `<!-- wp:paragraph --><p>${'Words that flow round a picture. '.repeat(14)}</p><!-- /wp:paragraph -->`;
    const caption = '<figcaption class="wp-element-caption">A caption</figcaption>';
    return [
      figure({ align: 'right' }, 'alignright is-resized', image(cat, 'width="150"')),
      text,
      figure({ align: 'center' }, 'aligncenter is-style-rounded', image(rocket, 'width="160"') + caption),
      figure({}, 'is-resized', `<a href="${cat}">${image(cat, 'width="180"')}</a>`),
      figure({ align: 'wide' }, 'alignwide', image(cat, 'style="height:90px;object-fit:cover"')),
      figure({ align: 'full' }, 'alignfull', image(rocket, 'style="height:90px;object-fit:cover"')),
      '<!-- wp:gallery --><figure class="wp-block-gallery has-nested-images columns-default is-cropped">',
      ...[cat, rocket, cat].map((src) => figure({}, '', image(src))),
      '</figure><!-- /wp:gallery -->',
    ].join('\n');
  };
  const views = [];
  const still = 'data-pixel-blocks="none"';
  for (const mark of ['', 'data-pixel-blocks', `${still} data-pixel-blocks-rest="blocks"`]) {
    await withPost(
      contentWith(mark),
      async ({ page }) => {
        await page.setViewport({ width: 1300, height: 1400 });
        await page.$$eval('.entry-content img', (all) => Promise.all(all.map((image) => image.decode())));
        const drawn = await page.$$eval('img[data-pixel-blocks]', (all) =>
          Promise.all(all.map((image) => customElements.get('pixel-blocks').for(image).ready)),
        );
        assert.deepEqual(drawn, Array(mark ? 8 : 0).fill(true));
        assert.equal((await page.$$('pixel-blocks')).length, mark.startsWith(still) ? 8 : 0);
        const boxes = await page.$$eval('.entry-content :not(pixel-blocks)', (all) =>
          all.map((each) => each.getBoundingClientRect().toJSON()),
        );
        const content = await page.$('.entry-content');
        const shot = await content.screenshot({ encoding: 'base64' });
        const [plain = { boxes, shot }] = views;
        views.push({ boxes, shot });
        assert.deepEqual(boxes, plain.boxes);
        const share = await shareDiffering(content, [shot, plain.shot]);
        assert.ok(
          mark.startsWith(still) ? share < 0.002 : shot === plain.shot,
          `${share} of the pixels differ.`,
        );
      },
      'admin',
    );
  }
});

it('takes keywords, selectors and lengths in pixels, in a shortcode and in a block', () => {
  const settings = {
    effect: 'erase topple',
    trigger: 'manual',
    end: 'last',
    behind: 'picture',
    'erase-radius': '36px',
    'magnet-radius': '80px',
    'topple-onto': 'footer > div, .button',
  };
  const typed = Object.entries(settings).map(([name, value]) => `${name}="${value}"`);
  const content = `[pixel-blocks src="${cat}" width="200" ${typed.join(' ')}]

<!-- wp:pixel-blocks/picture ${JSON.stringify({ settings: { src: cat, width: '200', ...settings } })} /-->`;
  return withPost(content, async ({ page }) => {
    await readyElement(page, 'pixel-blocks');
    const seen = await page.$$eval('pixel-blocks', (all) =>
      all.map((each) => [
        each.effect,
        each.trigger,
        each.end,
        each.behind,
        each.eraseRadius,
        each.magnetRadius,
        each.toppleOnto,
      ]),
    );
    assert.deepEqual(seen, [Object.values(settings), Object.values(settings)]);
  });
});

it('makes a wide or a full block as wide as such an image', () => {
  const content = ['wide', 'full'].map(
    (
      align,
    ) => `<!-- wp:pixel-blocks/picture ${JSON.stringify({ align, settings: { src: cat, effect: 'none' } })} /-->
<!-- wp:image {"align":"${align}"} --><figure class="wp-block-image align${align}"><img src="${cat}" alt=""/></figure><!-- /wp:image -->`,
  );
  return withPost(content.join('\n'), async ({ page }) => {
    await page.setViewport({ width: 1400, height: 600 });
    await readyElement(page, 'pixel-blocks');
    const widthsOf = (selector) => page.$$eval(selector, (all) => all.map(({ offsetWidth }) => offsetWidth));
    const [wide, full] = await widthsOf('pixel-blocks');
    assert.deepEqual([wide, full], await widthsOf('.wp-block-image img'));
    assert.ok(wide > 1000 && full > wide);
  });
});

it("has a readme.txt in WordPress's format, which agrees with the plugin's header and the package", () => {
  const files = unzipSync(readFileSync(zip));
  const [readme, block] = ['readme.txt', 'block.json'].map((name) =>
    strFromU8(files[`pixel-blocks/${name}`]),
  );
  const [head, summary] = readme.split('\n\n');
  const [title, ...lines] = head.split('\n');
  const fields = Object.fromEntries(lines.map((line) => line.split(': ')));
  const { version, license } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  assert.deepEqual(
    [title, fields['Stable tag'], fields['Requires at least'], fields['Requires PHP']],
    [
      `=== ${site.ask('header', 'Name')} ===`,
      ...['Version', 'RequiresWP', 'RequiresPHP'].map((name) => site.ask('header', name)),
    ],
  );
  assert.deepEqual(
    [fields['Stable tag'], JSON.parse(block).version, fields.License],
    [version, version, license],
  );
  assert.match(fields['Tested up to'], /^\d+\.\d$/);
  assert.ok(summary.length <= 150, 'The plugin directory cuts a longer summary short.');
  assert.match(readme, /^== Description ==$/m);
});

it("can't be replaced by a plugin of the same name in the directory", () =>
  assert.equal(site.ask('header', 'UpdateURI'), 'false'));

it('loads nothing on other pages', async () => {
  const assertAbsent = ({ requests }) =>
    assert.deepEqual(
      requests.filter((url) => url.includes('pixel-blocks')),
      [],
    );
  await withPost(
    'Write &lt;pixel-blocks&gt;, data-pixel-blocks or [[pixel-blocks text="Hi"]].',
    assertAbsent,
  );
  // This theme's front page lists excerpts of the posts above.
  await visit(browser, site.url, assertAbsent);
});

/** Later versions of WordPress edit a post's blocks in an iframe. */
async function editorCanvasOf(page) {
  const canvas = await page.waitForSelector('iframe[name="editor-canvas"], .is-root-container');
  return (await canvas.contentFrame()) ?? page;
}

it('lets an Author pick a picture in the block editor, publish it and open it again', () =>
  visit(
    browser,
    `${site.url}/wp-login.php?redirect_to=/wp-admin/post-new.php`,
    async ({ page, complaints }) => {
      await page.setViewport({ width: 1200, height: 800 });
      // The form moves the focus by a timer, so typing into it is a race.
      const logIn = (form, password) => (
        ([form.log.value, form.pwd.value] = ['author', password]),
        form.submit()
      );
      await Promise.all([page.waitForNavigation(), page.$eval('#loginform', logIn, site.password)]);
      await page.locator('.edit-post-welcome-guide button[aria-label^="Close"]').click();
      const canvas = await editorCanvasOf(page);
      await canvas.locator('.block-editor-default-block-appender__content').click();
      await page.keyboard.type('/pixel');
      await page.locator('button[role="option"]::-p-text(Pixel Blocks)').click();
      await canvas.locator('button::-p-text(Media Library)').click();
      await page.locator('#menu-item-browse').click();
      await page.locator('.attachment[aria-label="cat.jpg"]').click();
      await page.locator('.media-button-select').click();
      const setting = (name) => page.locator(`::-p-xpath(//input[@id = //label[. = '${name}']/@for])`);
      await setting('grid').fill('36');
      await setting('alt').fill('Tom & <i>"Jerry"');
      await setting('controls').click();
      await page.locator('.editor-post-publish-panel__toggle').click();
      await page.locator('.editor-post-publish-panel .editor-post-publish-button').click();
      const link = await page
        .locator('.post-publish-panel__postpublish-header a')
        .map((anchor) => anchor.href)
        .wait();

      const read = (blocks) => [blocks.stats.columns, blocks.alt, blocks.controls];
      const expected = [36, 'Tom & <i>"Jerry"', true];
      await page.reload();
      const preview = await readyElement(await editorCanvasOf(page), '.wp-block pixel-blocks');
      assert.deepEqual(await preview.evaluate(read), expected);
      assert.deepEqual(complaints, []);

      await visit(browser, link, async ({ page: post }) => {
        const element = await readyElement(post, '.wp-block-pixel-blocks-picture pixel-blocks');
        assert.deepEqual(await element.evaluate(read), expected);
        assert.match(await element.$eval('img', (image) => image.srcset), /cat-\d+x\d+\.jpg/);
        assertMoved(await shareStirred(element));
      });
    },
  ));

it('has made PHP log nothing about the plugin', () => {
  assert.doesNotMatch(readFileSync(site.logFile, 'utf8'), /plugins\/pixel-blocks|PixelBlocks/);
});
