import { expect } from '@open-wc/testing';
import { colorSeen, html, LIME, once, RED, rendered, warnings } from '../support/browser.js';
import { create, mount, record } from '../support/element.js';
import { solid } from '../support/pictures.js';
import { difference, frameOf } from '../support/pixels.js';

const SMALL = { src: solid(8, 8, 'red'), grid: 4, width: 32, effect: 'none' };
const propertyOf = (attribute) =>
  attribute === 'crossorigin'
    ? 'crossOrigin'
    : attribute.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
const bare = () => document.createElement('pixel-blocks');

describe('an attribute', () => {
  for (const [attribute, text, value] of [
    ['fit', ' COVER ', 'cover'],
    ['backend', 'WebGL2', 'webgl2'],
    ['crossorigin', 'Use-Credentials', 'use-credentials'],
    ['crossorigin', '', 'anonymous'],
    ['effect', ' Magnet,WAVE ,\n flow ', 'magnet wave flow'],
    ['effect', 'NONE', 'none'],
    ['easing', 'Ease-In-Out', 'ease-in-out'],
    ['grid', ' 120 ', 120],
    ['grid', 'Auto', 'auto'],
    ['grid', '1E2', 100],
    ['grid', '', 'auto'],
    ['gap', '0,25', 0.25],
    ['gap', '.25', 0.25],
    ['magnet-radius', '20%', 0.2],
    ['magnet-radius', '\u00a012,5 % ', 0.125],
    ['magnet-strength', '-1,5', -1.5],
    ['tilt', '10DEG', 10],
    ['duration', '1,5', 1.5],
    ['duration', '500ms', 0.5],
    ['duration', '2 5 1', [2, 5, 1]],
    ['duration', '2, 5, 1', [2, 5, 1]],
    ['duration', '2,5,1', [2, 5, 1]],
    ['duration', ' 0,5 1,5s ', [0.5, 1.5]],
    ['width', '320px', 320],
    ['loop', '', true],
    ['loop', 'False', false],
    ['loop', 'no', false],
    ['controls', ' OFF ', false],
    ['paused', '0', false],
    ['loop', 'yes', true],
    ['loop', '1', true],
    ['once', 'once', true],
  ]) {
    it(`${attribute}=${JSON.stringify(text)} reads as ${value}, and so does the property`, () => {
      const [marked, scripted, property] = [bare(), bare(), propertyOf(attribute)];
      marked.setAttribute(attribute, text);
      scripted[property] = text;
      expect([marked[property], scripted[property], warnings]).to.eql([value, value, []]);
    });
  }

  for (const [attribute, bad, accepted, good] of [
    ['fit', 'stretch', 'contain, cover, fill', 'fill'],
    ['trigger', 'hover click', 'manual', 'click'],
    ['grid', '0', 'auto', 8],
    ['grid', '-5', 'from 1', 8],
    ['grid', 'NaN', 'from 1', 8],
    ['grid', '1e999', 'from 1', 8],
    ['gap', '150%', 'from 0 to 1', 0.5],
    ['gap', '1constructor', 'from 0 to 1', 0.5],
    ['bleed', '10em', 'from 0 to 2', 0.5],
    ['duration', '2 fast', 'seconds', 3],
    ['duration', '-1', 'seconds', 3],
    ['key-color', 'blurple', 'CSS colour', 'black'],
    ['shape', 'pyramid', 'sphere', 'tile'],
    ['width', '1;color:red', 'a number', 50],
    ['progress', 'half', 'from 0 to 1', 0.5],
  ]) {
    it(`${attribute}="${bad}" gives the default and one warning, and the next good value works`, async () => {
      const [element, property] = [html('').appendChild(bare()), propertyOf(attribute)];
      element.setAttribute(attribute, good);
      element.setAttribute(attribute, bad);
      await rendered(1);
      expect(element[property]).to.eql(bare()[property]);
      element.setAttribute(attribute, good);
      expect(element[property]).to.equal(good);
      expect(warnings).to.have.length(1);
      expect(warnings[0]).to.include(attribute).and.include(bad).and.include(accepted);
    });
  }

  it('skips an unknown effect, and keeps the others', () => {
    expect(create({ effect: 'wave sparkle magnet' }).effect).to.equal('wave magnet');
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.include('sparkle').and.include('dissolve');
  });

  it('has a property that takes null and undefined for the default, and anything else without throwing', () => {
    const [element, defaults] = [bare(), bare()];
    for (const property of element.constructor.observedAttributes.map(propertyOf)) {
      for (const empty of [null, undefined]) {
        for (const value of ['1', {}, [], NaN, true, -1]) element[property] = value;
        element[property] = empty;
        expect(element[property], property).to.eql(defaults[property]);
      }
    }
  });

  it('never reflects progress', () => {
    const element = Object.assign(bare(), { effect: 'assemble', progress: 0.5 });
    expect([element.progress, element.hasAttribute('progress')]).to.eql([0.5, false]);
  });

  it('draws the same frame however it is typed', async () => {
    const clean = await mount({
      ...SMALL,
      effect: 'dissolve',
      progress: '0.4',
      'dissolve-angle': '90',
      grid: 8,
    });
    const typed = await mount({
      ...SMALL,
      src: ` ${SMALL.src}\n`,
      effect: ' Dissolve, ',
      progress: '40 %',
      'dissolve-angle': '90,0',
      grid: ' 8',
    });
    const [expected, rest] = [await frameOf(clean), await frameOf(await mount(SMALL))];
    expect(difference(await frameOf(typed), expected).max).to.equal(0);
    expect(difference(expected, rest).changed).not.to.be.empty;
  });
});

describe('markup in text', () => {
  const MARKUP = '"><img src=x id=injected><style>*{display:none}</style>';

  for (const attribute of ['alt', 'text', 'src', 'pause-label', 'key-color', 'width', 'shape']) {
    it(`stays text in ${attribute}`, async () => {
      const source = attribute === 'text' ? null : SMALL.src;
      const element = html('').appendChild(
        create({ ...SMALL, src: source, controls: '', paused: null, [attribute]: MARKUP }),
      );
      await element.ready;
      await rendered(1);
      for (const root of [document, element.shadowRoot]) expect(root.querySelector('#injected')).to.be.null;
      expect(element.checkVisibility()).to.be.true;
    });
  }

  it('is shown as it was written when there is no picture', async () => {
    const element = html('').appendChild(create({ src: 'data:,', alt: MARKUP }));
    await once(element, 'error');
    await rendered(1);
    expect(element.shadowRoot.querySelector('[part=alt]').textContent).to.equal(MARKUP);
  });
});

describe('events', () => {
  it('come in order, and none bubbles', async () => {
    const types = ['load', 'play', 'pause', 'ended', 'settle', 'fallback', 'error'];
    const holder = html('');
    const element = create({ ...SMALL, effect: 'dissolve', trigger: 'manual', duration: 0.05 });
    const [heard, bubbled] = [record(element, ...types), record(holder, ...types)];
    await holder.appendChild(element).ready;
    await Promise.all([once(element, 'settle'), element.play()]);
    element.pause();
    element.grid = 9000;
    await once(element, 'fallback');
    element.src = 'data:,';
    await once(element, 'error');
    expect(heard.map(({ type }) => type)).to.eql([
      'load',
      'play',
      'ended',
      'settle',
      'pause',
      'fallback',
      'error',
    ]);
    expect(bubbled).to.be.empty;
  });

  it('may change the element from within a listener', async () => {
    const element = html('').appendChild(create(SMALL));
    element.addEventListener('load', () => (element.src = solid(8, 8, 'lime')), { once: true });
    await once(element, 'load');
    await element.ready;
    expect(await colorSeen(element))
      .to.eql(LIME)
      .and.not.eql(RED);
  });
});
