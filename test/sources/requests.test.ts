import { expect } from '@open-wc/testing';
import { colorSeen, html, RED } from '../support/browser.js';
import { create, record } from '../support/element.js';
import { solid } from '../support/pictures.js';
import { colorAt, frameOf } from '../support/pixels.js';
import { openPage, requestsFor, SCRIPT, served } from '../support/served.js';

const PICTURE = solid(16, 16, 'red');
const SMALL = { grid: 4, width: 32, effect: 'none' };
const NO_STORE = { 'cache-control': 'no-store' };
const CACHEABLE = { 'cache-control': 'max-age=3600' };

const withChildren = (innerHTML) => html('').appendChild(Object.assign(create(SMALL), { innerHTML }));

/** Each puts a picture into the page, and gives the element that makes blocks of it. */
const FORMS = {
  src: (src) => html('').appendChild(create({ ...SMALL, src })),
  'a marked image': async (url) => {
    const { page } = await openPage(
      `${SCRIPT}<img src="${url}" data-pixel-blocks="none" data-pixel-blocks-grid="4" width="380" height="260" alt="">`,
    );
    return page.customElements.get('pixel-blocks').for(page.document.images[0]);
  },
  'a child': (url) => withChildren(`<img src="${url}" alt="">`),
  'a slide': (url) => withChildren(`<img src="${url}" alt=""><img src="${solid(16, 16, 'blue')}" alt="">`),
  srcset: (url) => withChildren(`<img srcset="${url} 2x" alt="">`),
  '<picture>': (url) =>
    withChildren(`<picture><source srcset="${url} 16w" sizes="32px"><img alt=""></picture>`),
};

/** Each has the server's behaviour, the most requests that it may get, and whether blocks can be made. */
const SERVERS = {
  'a server that varies by Accept': [{ headers: { ...CACHEABLE, vary: 'Accept' } }, 1, true],
  'a server that forbids caching': [{ headers: NO_STORE }, 1, true],
  'another origin with CORS': [{ isCrossOrigin: true, cors: 'anonymous', headers: CACHEABLE }, 2, true],
  'another origin with CORS and no caching': [
    { isCrossOrigin: true, cors: 'anonymous', headers: NO_STORE },
    2,
    true,
  ],
  'another origin without CORS': [{ isCrossOrigin: true, headers: CACHEABLE }, 2, false],
  'another origin without CORS or caching': [{ isCrossOrigin: true, headers: NO_STORE }, 2, false],
};

for (const [server, [options, limit, isReadable]] of Object.entries(SERVERS)) {
  describe(`a picture from ${server} takes ${limit === 1 ? 'one request' : 'at most two requests'}`, () => {
    for (const [form, show] of Object.entries(FORMS)) {
      it(`as ${form}`, async () => {
        const url = served(PICTURE, options);
        const element = await show(url);
        expect(await element.ready).to.equal(isReadable);
        expect(await colorSeen(element.ownerDocument.defaultView.frameElement ?? element)).to.eql(RED);
        expect((await requestsFor(url)).length).to.be.within(1, limit);
      });
    }
  });
}

describe('an image with referrerpolicy="no-referrer", on a host that checks', () => {
  for (const cors of ['anonymous', undefined]) {
    it(`stays, and sends no referrer, ${cors ? 'with' : 'without'} CORS`, async () => {
      const url = served(PICTURE, { isCrossOrigin: true, cors, forbidsReferrer: true, headers: NO_STORE });
      const element = withChildren(`<img src="${url}" referrerpolicy="no-referrer" alt="">`);
      const errors = record(element, 'error');
      expect(await element.ready).to.equal(!!cors);
      expect(await colorSeen(element)).to.eql(RED);
      expect(errors).to.be.empty;
      expect((await requestsFor(url)).map(({ referrer }) => referrer)).to.eql(['', '']);
    });
  }
});

describe('an image from another origin becomes blocks', () => {
  for (const [title, policy] of [
    ['may not be fetched', "connect-src 'self'"],
    ['may not be shown from a blob: URL', 'img-src http:'],
  ]) {
    it(`in a page where it ${title}`, async () => {
      const url = served(PICTURE, { isCrossOrigin: true, cors: 'anonymous', headers: NO_STORE });
      const { element } = await openPage(
        `${SCRIPT}<pixel-blocks effect="none" grid="4" shadow="0"><img src="${url}" alt=""></pixel-blocks>`,
        { headers: { 'content-security-policy': policy } },
      );
      expect(await element.ready).to.be.true;
      expect(colorAt(await frameOf(element), 8, 8)).to.eql([...RED, 255]);
    });
  }
});
