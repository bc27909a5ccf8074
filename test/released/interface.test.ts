// What worked in a release keeps working. When one of these fails, mend the code and leave the fixture.
import { expect } from '@open-wc/testing';
import { html, once, rendered, warnings } from '../support/browser.js';
import { create, mount, onBothBackends, record } from '../support/element.js';
import { canvasOf, solid } from '../support/pictures.js';
import { colorAt, coverage, frameOf } from '../support/pixels.js';
import { openPage, release, SCRIPT, served } from '../support/served.js';
import { entriesOf, listOf } from './releases.mjs';

const SMALL = { src: solid(8, 8, 'red'), grid: 4, width: 64, effect: 'none', alt: 'A red square' };
const bare = () => document.createElement('pixel-blocks');

function valuesOf({ default: fallback, words = [], bounds = [] }) {
  if (typeof fallback === 'boolean') return [true];
  return [...words, ...bounds, fallback];
}

describe('a released attribute keeps its property, its default and its values', () => {
  for (const [name, attribute, since] of entriesOf('ATTRIBUTES')) {
    it(`${name}, as in ${since}`, () => {
      const { property } = attribute;
      expect(bare()[property]).to.equal(attribute.default);
      expect(bare().constructor.observedAttributes).to.include(name);
      for (const value of valuesOf(attribute)) {
        const [marked, scripted] = [bare(), Object.assign(bare(), { [property]: value })];
        marked.setAttribute(name, value === true ? '' : value);
        expect([marked[property], scripted[property]]).to.eql([value, value]);
        expect(scripted.getAttribute(name)).to.equal(name === 'progress' ? null : marked.getAttribute(name));
      }
      expect(warnings).to.eql([]);
    });
  }
});

describe('the released members', () => {
  it('are on the class', async () => {
    const { element } = await openPage(`${SCRIPT}<pixel-blocks></pixel-blocks>`);
    for (const name of listOf('STATIC_METHODS')) expect(bare().constructor[name], name).to.be.a('function');
    for (const name of listOf('SCRIPT_METHODS')) expect(element.constructor[name], name).to.be.a('function');
  });

  it('are all there', () => {
    const element = bare();
    for (const name of listOf('METHODS')) expect(element[name], name).to.be.a('function');
    for (const name of listOf('READ_ONLY')) expect(element[name], name).to.exist;
    for (const [name, value] of entriesOf('WRITABLE')) expect(element[name], name).to.eql(value);
    for (const name of listOf('STATS')) expect(element.stats[name], name).to.be.a('number');
  });
});

onBothBackends('the released element', (backend) => {
  it('takes a picture, offsets and time from script', async () => {
    const source = await (await fetch(solid(8, 8, 'blue'))).blob();
    const element = await mount({ ...SMALL, effect: 'hold', trigger: 'manual' }, { source });
    expect(element).to.include({ currentBackend: backend, currentIndex: 0 });
    expect(element.stats).to.include({ blocks: 16, columns: 4, rows: 4 });
    expect(colorAt(await frameOf(element), 32, 32)).to.eql([0, 0, 255, 255]);
    expect((await element.toBlob('image/jpeg', 0.5)).type).to.equal('image/jpeg');

    element.setOffsets(new Float32Array(16 * 3).map((_, at) => (at % 3 ? 0 : 0.5)));
    await element.advance(0);
    expect(coverage(await frameOf(element)).left).to.be.closeTo(32, 2);

    element.progress = 0.5;
    element.reset();
    expect(element.progress).to.equal(0);
  });

  it('gives each block of a coarse grid one colour', async () => {
    const src = canvasOf(64, 64, (x) => (x % 16 < 8 ? [200, 0, 0] : [0, 0, 200])).toDataURL();
    const frame = await frameOf(await mount({ ...SMALL, src }));
    for (const x of [3, 12, 35, 44]) expect(colorAt(frame, x, 24)).to.eql([100, 0, 100, 255]);
  });

  it('shows its states and its parts to style sheets', async () => {
    const rules = listOf('PARTS').map((part) => `pixel-blocks::part(${part}) { --part: ${part} }`);
    const src = served(SMALL.src, { isGated: true });
    const element = create({ ...SMALL, src, controls: '', loading: 'eager' });
    html(`<style>${rules.join('')}</style>`).append(element);
    const expectSeen = async (state, ...parts) => {
      await rendered(2);
      const shown = [...element.shadowRoot.querySelectorAll('[part]')].filter((part) =>
        part.checkVisibility(),
      );
      expect(listOf('STATES').filter((each) => element.matches(`:state(${each})`))).to.eql([state]);
      expect(shown.map((part) => getComputedStyle(part).getPropertyValue('--part'))).to.include.members(
        parts,
      );
    };

    await expectSeen('loading');
    await release(src);
    await element.ready;
    await expectSeen('ready', 'canvas', 'control');
    await Object.assign(element, { grid: 9000 }).ready;
    await expectSeen('fallback', 'poster');
    await Object.assign(element, { src: 'data:,' }).ready;
    await expectSeen('error', 'alt');
    element.innerHTML = `<img src="${SMALL.src}"><img src="${solid(8, 8, 'blue')}">`;
    await Object.assign(element, { src: null, grid: 4 }).ready;
    await expectSeen('ready', 'previous', 'next');
  });
});

describe('the released events', () => {
  /** A device that can't hold a grid of more than 128 cells a side. */
  function weakenDevice({ WebGL2RenderingContext: { prototype } }) {
    const { getParameter } = prototype;
    prototype.getParameter = function (name) {
      return name === this.MAX_TEXTURE_SIZE ? 128 : getParameter.call(this, name);
    };
  }

  it('all fire, with their details, and none bubbles', async () => {
    const { page, element } = await openPage(
      `${SCRIPT}<pixel-blocks backend="webgl2" grid="4" width="64" effect="dissolve" trigger="manual"
        duration="0.05" motion="always" paused></pixel-blocks>`,
      { prepare: weakenDevice },
    );
    const events = entriesOf('EVENTS');
    const [heard, bubbled] = [element, page].map((target) => record(target, ...events.map(([type]) => type)));
    const setAndAwait = (properties, type) =>
      Promise.all([once(element, type), Object.assign(element, properties)]);
    await setAndAwait({ src: SMALL.src }, 'load');
    await Promise.all([once(element, 'settle'), element.play()]);
    await element.reverse();
    element.pause();
    await setAndAwait({ grid: 256 }, 'qualitychange');
    await setAndAwait({ grid: 9000 }, 'fallback');
    await setAndAwait({ src: 'data:,' }, 'error');
    element.innerHTML = `<img src="${SMALL.src}"><img src="${solid(8, 8, 'blue')}">`;
    await setAndAwait({ src: null, grid: 4 }, 'load');
    await Promise.all([once(element, 'change'), element.next()]);

    for (const [type, keys] of events) {
      const event = heard.find((each) => each.type === type);
      expect(event, type).to.be.instanceOf(page.CustomEvent);
      for (const key of keys) expect(event.detail, type).to.have.property(key);
    }
    expect(heard.flatMap(({ detail }) => detail?.code ?? [])).to.eql(['limit', 'load']);
    expect(bubbled).to.be.empty;
  });
});
