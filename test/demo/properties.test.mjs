// Seeded runs of random edits, made through the playground's own controls. SITE_SEED and SITE_RUNS vary them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { drag, drop, edit, folderFrom, ownFile, ownFiles, playgroundStarted, sample } from './support.mjs';

const RUNS = { seed: Number(process.env.SITE_SEED ?? 1), numRuns: Number(process.env.SITE_RUNS ?? 15) };
const TYPED = [
  '',
  '0',
  '0.25',
  '1,5',
  '40%',
  '3',
  '120',
  '40px',
  'page',
  '1 2',
  'auto',
  'none',
  'red',
  'hold morph',
  'a&b=c#d+e',
];
/** What counts as a kind of edit. Each is as likely as the next, however many controls it has. */
const CONTROLS = [
  '#sources .tile',
  '#sources li button, #sources [type=radio], #sources textarea, #sources select',
  '#panel .tile, .chips button',
  '#panel [type=text]',
  '#set-width, #set-height, #set-alt, #set-effect, #set-text',
  '#panel :is(select, [type=checkbox], [type=range])',
  '#history button, #backdrop',
];

/** Chance would seldom press just these, in a row. */
const FEATURES = [['Topple'], ['Scratch'], ['Add a slide', 'Your text', 'Model']].map((labels) =>
  labels.map((label) => ({ label })),
);
const IN_PIXELS = ['#set-bleed', '#set-magnet-radius'].map((controls) => ({
  controls,
  pick: 0,
  text: '40px',
}));

const anyEdit = fc.record({
  controls: fc.constantFrom(...CONTROLS),
  pick: fc.noBias(fc.nat(999)),
  text: fc.oneof(fc.constantFrom(...TYPED), fc.string({ unit: 'grapheme', maxLength: 6 })),
});
const edits = fc
  .array(
    fc.oneof({ arbitrary: anyEdit, weight: 6 }, { arbitrary: fc.constantFrom(...FEATURES), weight: 1 }),
    { minLength: 1, maxLength: 14, size: 'max' },
  )
  .map((run) => run.flat());

/** Runs in the page, where a long run takes a moment. */
function installHands() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  window.perform = (edits) => {
    for (const { controls, pick, text, label } of edits) {
      const control = label
        ? all('.tile .caption, .segments label').find(({ textContent }) => textContent.trim() === label)
        : all(controls)[pick % all(controls).length];
      if (label || control.matches('button, [type=checkbox], [type=radio]')) {
        control.click();
        continue;
      }
      if (control.matches('select')) control.selectedIndex = pick % control.length;
      else control.value = control.type === 'range' ? Number(control.min) + pick * control.step : text;
      for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
    }
  };
  window.travel = (label) => {
    let steps = 0;
    for (let button; (button = all(`[aria-label=${label}][aria-disabled=false]`)[0]); steps++) button.click();
    return steps;
  };
  window.link = () => {
    let text;
    navigator.clipboard.writeText = async (written) => (text = written);
    document.querySelector('#copy-link').click();
    return text;
  };
  /** All that the visitor can see of the scene, also in the settings that it doesn't use. */
  window.state = async () => {
    while (document.querySelector('#snippet[aria-busy=true]'))
      await new Promise((resolve) => setTimeout(resolve));
    const element = document.querySelector('#stage pixel-blocks');
    const attributes = [...element.attributes].filter(({ name }) => name !== 'style');
    const fields = all('[id^=set-]:not(#set-src, [aria-invalid=true])');
    const nameless = (text) => text.replace(/blob:[^"]*/g, 'blob');
    return {
      snippet: document.querySelector('#snippet').textContent.split(/[\s>]/).sort(),
      attributes: Object.fromEntries(attributes.map(({ name, value }) => [name, nameless(value)])),
      style: element.style.cssText,
      backdrop: document.body.dataset.backdrop,
      // The element sets `preload` on a child video when it opens that, which is no part of the scene.
      children: nameless(element.innerHTML).replaceAll(' preload="auto"', ''),
      sources: all('#source-list .caption').map(({ textContent }) => textContent),
      fields: Object.fromEntries(
        fields.map(({ id, type, checked, value }) => [id, type === 'checkbox' ? checked : value]),
      ),
    };
  };
  /** What an element shows, in the same terms for the preview and for the markup of a page. */
  window.sceneOf = (element, page = document) => {
    const children = [...element.children];
    const picture = element.getAttribute('src') ? [element] : children;
    const camel = (name) => name.replace(/-./g, ([, letter]) => letter.toUpperCase());
    // The preview can't follow a page, and a page's size is on its child.
    const names = element.constructor.observedAttributes.filter(
      (name) => !/^(src|alt|width|height|progress|trigger|trigger-target|topple-onto)$/.test(name),
    );
    return {
      ...Object.fromEntries(names.map((name) => [name, element[camel(name)]])),
      sources: picture.map((each) => ({
        src: each.getAttribute('src')?.replace(/^blob:.*/, 'own.jpg') ?? '',
        slide: each.getAttribute('data-pixel-blocks-slide'),
        words: each.matches('div') && [each.textContent, each.style.color, each.style.font],
      })),
      landsOnStandIn: element.getAttribute('topple-onto') === '.landing',
      standIn: [...page.querySelectorAll(':not([hidden]) > .landing')].map(({ outerHTML }) => outerHTML),
      alt: element.alt || children[0]?.alt || '',
      trigger: element.trigger.replace('scroll', 'visible'),
      type: [element.style.color, element.style.font],
    };
  };
  window.sceneIn = (markup) => {
    const page = new DOMParser().parseFromString(markup, 'text/html');
    return window.sceneOf(document.importNode(page.querySelector('pixel-blocks'), true), page);
  };
  window.follow = async (link) => {
    for (const address of ['#src=cat.jpg&seed=7', link]) {
      await new Promise((resolve) => {
        window.onhashchange = resolve;
        location.replace(address);
      });
    }
    return window.state();
  };
  // A refused value is still in its field, where the visitor would mend it.
  window.mend = () => {
    for (const field of all('[aria-invalid=true]')) {
      field.value = '';
      field.dispatchEvent(new Event('change'));
    }
  };
}

async function openEditor() {
  // Random text makes addresses of meshes that aren't there, and sources come and go in mid-load.
  const page = await edit('src=mark.svg&width=200', { hasGpu: false, prepare: installHands, expected: /./ });
  await drop(page, ownFile('own.jpg', sample('cat.jpg')));
  return page;
}

test('any run of edits, undone, gives the first state, and redone, the last', async () => {
  const page = await openEditor();
  await page.reload();
  await playgroundStarted(page);
  const first = await page.evaluate('state()');
  let steps = 0;
  const property = fc.asyncProperty(edits, async (run) => {
    const { last, undone, redone, count } = await page.evaluate(async (run) => {
      const { perform, mend, travel, state } = window;
      perform(run);
      mend();
      travel('Redo');
      const [last, count, undone] = [await state(), travel('Undo'), await state()];
      travel('Redo');
      const redone = await state();
      travel('Undo');
      return { last, undone, redone, count };
    }, run);
    steps += count;
    assert.deepEqual(undone, first);
    assert.deepEqual(redone, last);
  });
  await fc.assert(property, RUNS);
  assert.ok(steps > 2 * RUNS.numRuns, `The runs made only ${steps} changes.`);
});

test('any state survives its link', async () => {
  const page = await openEditor();
  const reader = await edit('src=cat.jpg', { hasGpu: false, prepare: installHands, expected: /./ });
  const links = new Set();
  const property = fc.asyncProperty(edits, async (run) => {
    // A tab in the background doesn't load a video, whose size the snippet waits for.
    await page.bringToFront();
    const [state, link] = await page.evaluate(async (run) => {
      const { perform, mend, travel, state, link } = window;
      perform(run);
      mend();
      const result = [await state(), link()];
      travel('Undo');
      return result;
    }, run);
    links.add(link);
    await reader.bringToFront();
    const reopened = await reader.evaluate((link) => window.follow(link), link);
    assert.deepEqual(reopened, state);
  });
  await fc.assert(property, RUNS);
  assert.ok(links.size > RUNS.numRuns / 2, `The runs made only ${links.size} links.`);
});

test('after any run of edits and drags, the preview, the link, the snippet and the folder show one scene', async () => {
  const page = await openEditor();
  const reader = await edit('src=cat.jpg', { hasGpu: false, prepare: installHands, expected: /./ });
  const pixels = fc.noBias(fc.integer({ min: -40, max: 40 }));
  const steps = fc.array(fc.tuple(edits, pixels, pixels), { minLength: 1, maxLength: 2 });
  const shownOn = (page) =>
    page.evaluate(() => ({
      scene: window.sceneOf(document.querySelector('#stage pixel-blocks')),
      backdrop: getComputedStyle(document.querySelector('#stage')).backgroundColor,
    }));
  let turns = 0;
  const scenes = [];
  const property = fc.asyncProperty(steps, async (run) => {
    await page.bringToFront();
    for (const [someEdits, across, down] of run) {
      await page.evaluate((someEdits) => {
        window.perform(someEdits);
        window.mend();
        document.querySelector('#set-orbit:not(:checked)')?.click();
        // Random text makes addresses of files that aren't there, which no folder can hold.
        for (const field of document.querySelectorAll('#set-depth-map, [aria-label="shape as text"]'))
          if (field.value.includes('.'))
            Object.assign(field, { value: '' }).dispatchEvent(new Event('change'));
        return window.state();
      }, someEdits);
      const before = (await shownOn(page)).scene['camera-yaw'];
      await drag(page, across, down);
      // A press stops a view that is still turning.
      await page.mouse.down();
      await page.mouse.up();
      if ((await shownOn(page)).scene['camera-yaw'] !== before) turns++;
    }
    const shown = await shownOn(page);
    scenes.push(shown.scene);
    await folderFrom(page);
    const folder = new TextDecoder().decode(ownFiles.get('pixel-blocks-page/index.html'));
    const [link, ...taken] = await page.evaluate((folder) => {
      const { link, sceneIn, travel } = window;
      const result = [link(), sceneIn(document.querySelector('#snippet').textContent), sceneIn(folder)];
      travel('Undo');
      return result;
    }, folder);
    assert.deepEqual(taken, [shown.scene, shown.scene]);
    assert.ok(folder.includes(`background: ${shown.backdrop};`));
    await reader.bringToFront();
    await reader.evaluate((link) => window.follow(link), link);
    assert.deepEqual(await shownOn(reader), shown);
  });
  const numRuns = Math.ceil(RUNS.numRuns / 3);
  const [topple, scratch, slides] = FEATURES;
  const examples = [
    [...slides, ...topple],
    [...scratch, ...IN_PIXELS],
  ].map((run) => [[[run, 20, 0]]]);
  await fc.assert(property, { ...RUNS, numRuns: numRuns + examples.length, examples });
  assert.ok(scenes.some(({ standIn }) => standIn.length === 3));
  assert.ok(scenes.some(({ effect, bleed }) => effect === 'erase' && bleed === '40px'));
  assert.ok(
    scenes.some(({ sources }) => sources.some(({ words }) => words) && sources.some(({ slide }) => slide)),
  );
  assert.ok(turns > numRuns / 2, `Only ${turns} drags turned the view.`);
});
