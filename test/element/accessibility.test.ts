import { expect } from '@open-wc/testing';
import {
  BLUE,
  click,
  colorSeen,
  devtools,
  emulateMedia,
  html,
  itInChromium,
  moveMouse,
  once,
  pointOf,
  press,
  RED,
  rendered,
  screenshot,
  until,
} from '../support/browser.js';
import { create, mount, onBothBackends, partOf, record, showsBlocks } from '../support/element.js';
import { BEYOND_LATIN } from '../support/fonts.js';
import { confetti, solid } from '../support/pictures.js';
import { colorAt, difference } from '../support/pixels.js';
import { release, served } from '../support/served.js';

const SMALL = { src: solid(8, 8, 'red'), grid: 4, width: 96, effect: 'none' };
const MOVING = { ...SMALL, effect: 'assemble', duration: 1000, paused: null };
const tag = (attributes, children = '') =>
  `<pixel-blocks grid="4" width="48" ${attributes}>${children}</pixel-blocks>`;
const src = `src="${SMALL.src}"`;

/** Markup, and what a screen reader finds in it. */
const NAMED = [
  [tag(`${src} alt="Logo"`), 'image Logo'],
  [tag(`${src} alt=""`), ''],
  [tag('text="404"'), 'image 404'],
  [tag('text="404" alt="Not found"'), 'image Not found'],
  [tag('', `<img ${src} alt="Child">`), 'image Child'],
  [tag('alt="Outer"', `<img ${src} alt="Child">`), 'image Outer'],
  [tag('src="data:," alt="Broken"'), 'image Broken'],
  [tag(`${src} aria-label="Labelled"`), 'image Labelled'],
  [tag(`${src} alt="Logo" controls`), 'image Logo, button Pause animation'],
  [tag(`${src} alt="" controls paused play-label="Abspielen"`), 'button Abspielen'],
  [tag(`${src} alt="Logo" effect="hold" trigger="click"`), 'button Logo'],
  [tag(`${src} alt="Logo" effect="hold" trigger="hover"`), 'image Logo'],
  [`<a href="#">${tag(`${src} alt="Home" effect="hold" trigger="hover"`)}</a>`, 'link Home, image Home'],
];

async function allReady(markup: string) {
  const holder = html(markup);
  await Promise.all([...holder.querySelectorAll('pixel-blocks')].map(({ ready }) => ready));
  await rendered();
  return holder;
}

describe('accessibility', () => {
  for (const [markup, expected] of NAMED) {
    itInChromium(
      `${markup.replaceAll(src, 'src').replace(' grid="4" width="48"', '')} reads as "${expected}"`,
      async () => {
        await allReady(markup);
        const { nodes } = await devtools('Accessibility.getFullAXTree');
        const byId = new Map(nodes.map((node) => [node.nodeId, node]));
        const read = ({ ignored, role, name, childIds }) => [
          ...(!ignored && (name?.value || role.value === 'image') ? [`${role.value} ${name.value}`] : []),
          ...childIds.flatMap((id) => (byId.has(id) ? read(byId.get(id)) : [])),
        ];
        expect(
          read(nodes[0])
            .filter((line) => !line.startsWith('Root'))
            .join(', '),
        ).to.equal(expected);
      },
    );
  }

  it('gives axe nothing to find', async () => {
    await import('axe-core/axe.min.js');
    const holder = await allReady(NAMED.map(([markup]) => markup).join(' '));
    const { violations, passes } = await window.axe.run(holder);
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).to.eql([]);
    expect(passes.map(({ id }) => id)).to.include.members(['role-img-alt', 'button-name']);
  });

  it('pauses and plays from its button, by mouse and by keyboard, and not the link round it', async () => {
    const holder = html('<input><a href="#"></a>');
    const element = holder.lastChild.appendChild(create({ ...MOVING, controls: '' }));
    const clicks = record(holder.lastChild, 'click');
    await element.ready;
    const button = partOf(element, 'control');
    expect(Math.min(button.offsetWidth, button.offsetHeight)).to.be.at.least(24);
    await click(...pointOf(button));
    const { progress } = element;
    await rendered();
    expect([element.paused, element.progress, button.ariaLabel]).to.eql([true, progress, 'Play animation']);
    await click(...pointOf(holder.firstChild));
    for (const key of ['Tab', 'Tab', ' ']) await press(key);
    await until(() => element.progress > progress);
    await press('Enter');
    expect([element.paused, clicks.length, location.href.endsWith('#')]).to.eql([true, 0, false]);
  });

  it('is no tab stop unless there is something to work', async () => {
    const holder = await allReady(`<input>${tag(`${src} alt="Logo"`, '<a href="#">Hidden</a>')}<input>`);
    await click(...pointOf(holder.firstChild));
    await press('Tab');
    expect(document.activeElement === holder.lastChild).to.be.true;
  });

  it('can be styled through its states and parts', async () => {
    html(`<style>pixel-blocks:state(loading){background:lime} pixel-blocks:state(ready)::part(canvas){filter:invert(1)}
      pixel-blocks:state(fallback)::part(poster){opacity:0} pixel-blocks:state(fallback){background:blue}
      pixel-blocks::part(control){background:blue} pixel-blocks:state(error)::part(alt){color:red}</style>`);
    const url = served(SMALL.src, { isGated: true });
    const element = html('').appendChild(
      create({ ...SMALL, src: url, height: 96, controls: '', alt: 'Logo' }),
    );
    expect(await colorSeen(element)).to.eql([0, 255, 0]);
    await release(url);
    await element.ready;
    expect(await colorSeen(element)).to.eql([0, 255, 255]);
    expect(colorAt(await screenshot(partOf(element, 'control')), 18, 5)).to.eql([...BLUE, 255]);
    element.grid = 9000;
    await element.ready;
    expect(await colorSeen(element)).to.eql(BLUE);
    element.src = 'data:,';
    await element.ready;
    await rendered(1);
    expect(getComputedStyle(partOf(element, 'alt')).color).to.equal('rgb(255, 0, 0)');
  });

  itInChromium('keeps its picture, its text and its button visible in forced colours', async () => {
    const element = await mount({ ...SMALL, controls: '' });
    const text = await mount({ text: '█', effect: 'none', style: `font:60px ${BEYOND_LATIN};color:#111` });
    await emulateMedia({ 'forced-colors': 'active', 'prefers-color-scheme': 'dark' });
    expect(await colorSeen(element)).to.eql(RED);
    await until(async () => `${await colorSeen(text)}` === '255,255,255');
    const button = await screenshot(partOf(element, 'control'));
    expect(colorAt(button, 16, 18)[1] - colorAt(button, 18, 5)[1], 'the icon on its ground').to.be.above(150);
  });
});

onBothBackends('motion', () => {
  const reduce = (isReduced = true) =>
    emulateMedia({ 'prefers-reduced-motion': isReduced ? 'reduce' : 'no-preference' });
  const LIVELY = { ...MOVING, src: confetti(4, 4), effect: 'assemble magnet', motion: null };
  const intact = async () => screenshot(await mount({ ...SMALL, src: LIVELY.src }));

  async function expectStill(element, picture: ImageData) {
    await moveMouse(...pointOf(element));
    await rendered();
    const { frames } = element.stats;
    expect(difference(await screenshot(element), picture).max).to.equal(0);
    expect(element.stats.frames).to.equal(frames);
  }

  it('"never" gives a still, complete picture, while calls from script still act', async () => {
    const element = await mount({ ...LIVELY, motion: 'never', duration: 0.1 });
    await expectStill(element, await intact());
    await element.reverse();
    expect(element.progress).to.equal(0);
  });

  itInChromium('stops for prefers-reduced-motion, unless "always"', async () => {
    await reduce();
    const element = await mount(LIVELY);
    await expectStill(element, await intact());
    element.motion = 'always';
    await until(() => element.progress > 0 && element.progress < 1);
  });

  itInChromium(
    'stops when that is switched on in mid-run, resolving its promise, and comes back',
    async () => {
      const element = await mount({ ...LIVELY, 'magnet-radius': 0.5 });
      const [picture, run] = [await intact(), element.play()];
      await moveMouse(...pointOf(element, 0.4));
      await reduce();
      await run;
      await expectStill(element, picture);
      await reduce(false);
      await moveMouse(...pointOf(element, 0.6));
      await until(async () => difference(await screenshot(element), picture).changed.length);
    },
  );

  itInChromium('gives way to the picture in print, without the button', async () => {
    const element = await mount({ ...MOVING, controls: '' });
    await emulateMedia({}, 'print');
    const seen = await screenshot(element);
    expect([colorAt(seen, 48, 48), colorAt(seen, 70, 70)]).to.eql([
      [...RED, 255],
      [...RED, 255],
    ]);
    await emulateMedia({});
    expect(partOf(element, 'canvas')).not.to.be.null;
  });
});

describe('printing', () => {
  itInChromium('puts the picture on paper', async () => {
    const element = await mount(MOVING);
    const shown = once(window, 'beforeprint').then(
      () => !showsBlocks(element) && partOf(element, 'poster').naturalWidth,
    );
    const { data } = await devtools('Page.printToPDF');
    expect(await shown).to.equal(8);
    expect(atob(data)).to.match(/\/Subtype \/Image\s+\/Width 8\s/);
  });
});
