import { expect } from '@open-wc/testing';
import { BLUE, colorSeen, html, RED, rendered, screenshot, warnings } from '../support/browser.js';
import { create, onBothBackends, record } from '../support/element.js';
import { gridGlb } from '../support/glb.js';
import { solid } from '../support/pictures.js';
import { requestsFor, served } from '../support/served.js';

const GOOD = { src: solid(8, 8, 'red'), grid: 4, width: 64, effect: 'none', alt: 'A red square' };
const svg = (width, height) =>
  served(
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="red"/></svg>`,
    { type: 'image/svg+xml' },
  );

/** One event and one warning that name the cause; then good values give blocks. Returns nothing before that. */
async function expectRefusal(attributes, type: string, code: string, cause: string, properties = {}) {
  const element = Object.assign(create({ ...GOOD, ...attributes }), properties);
  const events = record(element, 'load', 'fallback', 'error');
  expect(await html('').appendChild(element).ready).to.be.false;
  const seen = await screenshot(element);
  expect(events.map((event) => [event.type, event.detail?.code])).to.eql([[type, code]]);
  expect(events[0].detail.message).to.include(cause);
  expect(warnings).to.eql([`<pixel-blocks> ${events[0].detail.message}`]);
  expect(element.matches(`:state(${type})`)).to.be.true;
  if (type === 'fallback') {
    expect(await colorSeen(element)).to.eql(RED);
  } else {
    expect(element.shadowRoot.querySelector('[part=alt]').innerText).to.equal(GOOD.alt);
    expect(
      seen.data.some((channel) => channel < 128),
      'the ink of the text',
    ).to.be.true;
  }
  expect(await element.toBlob()).to.be.null;
  await Promise.all([element.play(), element.advance(1)]);

  Object.assign(element, GOOD, { src: solid(8, 8, 'blue'), text: null, shape: null, source: null });
  expect(await element.ready).to.be.true;
  expect(await colorSeen(element)).to.eql(BLUE);
}

describe('a limit', () => {
  it('refuses more than 8,192 cells a side', () =>
    expectRefusal({ src: solid(64, 8, 'red'), grid: 8193 }, 'fallback', 'limit', '8,192'));
  it('refuses more than 8,192 rows', () =>
    expectRefusal({ src: solid(8, 32, 'red'), grid: 2049 }, 'fallback', 'limit', '8,192'));
  it('refuses more than 16,777,216 cells', () =>
    expectRefusal({ grid: 4097 }, 'fallback', 'limit', '16,777,216'));
  it('refuses an image of over 200 megapixels', () =>
    expectRefusal({ src: svg(15_000, 14_000) }, 'fallback', 'limit', '200 million'));
  it('refuses over 2,000 characters of text', () =>
    expectRefusal({ src: null, text: 'x'.repeat(2001) }, 'error', 'limit', '2,000'));
  it('refuses a block shape of over 500 triangles', async () => {
    const shape = URL.createObjectURL(new Blob([gridGlb(600)]));
    await expectRefusal({ shape }, 'fallback', 'limit', '500');
  });
  it('refuses a model of over 100 MB', () => {
    const source = new Blob([
      'glTF',
      new Uint32Array([2, 101 * 2 ** 20]),
      ...Array(101).fill(new Blob([new Uint8Array(2 ** 20)])),
    ]);
    return expectRefusal({}, 'error', 'limit', '100 MB', { source });
  });

  it('lets 8,192 cells a side through', async () => {
    const element = html('').appendChild(create({ ...GOOD, src: solid(4096, 1, 'red'), grid: 8192 }));
    expect(await element.ready).to.be.true;
    expect(element.stats.columns).to.equal(8192);
  });
});

describe('a bad file gives "error" and shows alt', () => {
  it('when it is missing', () => expectRefusal({ src: served('', { status: 404 }) }, 'error', 'load', '404'));
  it('when it is empty', () =>
    expectRefusal({ src: served('', { type: 'image/png' }) }, 'error', 'load', 'empty'));
  it('when it is a web page', () =>
    expectRefusal(
      { src: served('<h1>Sign in</h1>', { type: 'text/html' }) },
      'error',
      'unsupported',
      'text/html',
    ));
  it('when it only claims to be a picture', () =>
    expectRefusal({ src: served('No picture', { type: 'image/png' }) }, 'error', 'unsupported', 'damaged'));
  it('when its URL is malformed', () => expectRefusal({ src: 'http://[' }, 'error', 'load', 'Check the URL'));
  it('when "source" is no picture', () =>
    expectRefusal({}, 'error', 'unsupported', '"source" takes', { source: {} }));

  it("when it is a child image's", async () => {
    const element = html(
      `<pixel-blocks><img src="${served('', { status: 404 })}" alt="Gone"></pixel-blocks>`,
    ).firstChild;
    const events = record(element, 'error');
    expect(await element.ready).to.be.false;
    await rendered();
    expect(events.map(({ detail }) => detail.code)).to.eql(['load']);
    expect(element.innerText + element.shadowRoot.querySelector('[part=alt]').innerText).to.equal('Gone');
    expect(element.offsetWidth * element.offsetHeight).to.be.above(0);
  });

  it('but leaves a poster showing', async () => {
    const element = html(
      `<pixel-blocks src="${served('', { status: 404 })}" width="64"><img src="${GOOD.src}" alt=""></pixel-blocks>`,
    ).firstChild;
    const events = record(element, 'error', 'fallback');
    expect(await element.ready).to.be.false;
    expect(await colorSeen(element)).to.eql(RED);
    expect(events.map(({ type }) => type)).to.eql(['fallback']);
  });
});

onBothBackends('a picture from another origin', () => {
  const elsewhere = (options = {}) => served(GOOD.src, { isCrossOrigin: true, ...options });
  async function expectBlocks(element) {
    expect(await element.ready).to.be.true;
    expect(await colorSeen(element)).to.eql(RED);
    expect(warnings).to.be.empty;
  }

  it('shows plain without CORS headers, with an event that names the fix', () =>
    expectRefusal({ src: elsewhere() }, 'fallback', 'cors', 'Access-Control-Allow-Origin'));

  it('becomes blocks with them, unasked', () =>
    expectBlocks(html('').appendChild(create({ ...GOOD, src: elsewhere({ cors: 'anonymous' }) }))));

  it('becomes blocks though a plain <img> has cached it without them', async () => {
    const src = elsewhere({ cors: 'anonymous', headers: { 'cache-control': 'max-age=3600' } });
    await html(`<img src="${src}">`).firstChild.decode();
    await expectBlocks(html('').appendChild(create({ ...GOOD, src })));
    expect((await requestsFor(src)).map(({ origin }) => origin)).to.eql(['', location.origin]);
  });

  it('becomes blocks as a plain child image', async () => {
    const element = html('').appendChild(create({ ...GOOD, src: null }));
    element.innerHTML = `<img src="${elsewhere({ cors: 'anonymous', headers: { 'cache-control': 'max-age=3600' } })}">`;
    await expectBlocks(element);
  });

  it('needs the consent of its server for use-credentials', async () => {
    const attributes = { ...GOOD, crossorigin: 'use-credentials' };
    await expectBlocks(
      html('').appendChild(create({ ...attributes, src: elsewhere({ cors: 'credentials' }) })),
    );
    await expectRefusal(
      { ...attributes, src: elsewhere({ cors: 'anonymous' }) },
      'fallback',
      'cors',
      'origin',
    );
  });
});
