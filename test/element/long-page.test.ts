// What is built first, and what is given back.
import { expect } from '@open-wc/testing';
import { colorSeen, html, RED, rendered, until } from '../support/browser.js';
import { create, onBothBackends, partOf, record } from '../support/element.js';
import { solid } from '../support/pictures.js';
import { release, served } from '../support/served.js';
import { watch } from '../support/spy.js';

const SMALL = { src: solid(8, 8, 'red'), grid: 4, width: 100, height: 100, style: 'display:block' };
const isReady = (element) => element.matches(':state(ready)');

function longPage(list) {
  const elements = list.map((attributes) => create({ ...SMALL, ...attributes }));
  html('', 'padding-bottom:5000px').append(...elements);
  return elements;
}

onBothBackends('a long page', () => {
  it('gives back what is far away, and has it again with no second "load"', async () => {
    const elements = longPage([{}, {}, { effect: 'dissolve', trigger: 'manual', progress: 0.5 }]);
    const [plain, asked, scattered] = elements;
    const loads = record(plain, 'load');
    await asked.ready;
    await until(() => elements.every(isReady));
    scrollTo(0, 4000);
    await until(() => !isReady(plain));
    expect([plain.stats.gpuBytes, partOf(plain, 'canvas'), !!partOf(plain, 'poster')]).to.eql([
      0,
      null,
      true,
    ]);
    expect([isReady(asked), isReady(scattered)]).to.eql([true, true]);
    scrollTo(0, 0);
    expect(await colorSeen(plain)).to.eql(RED);
    await until(() => isReady(plain));
    expect([await colorSeen(plain), loads.length]).to.eql([RED, 1]);
  });
});

describe('a long page', () => {
  it('builds nothing for an element that has gone by when its picture comes', async () => {
    const src = served(SMALL.src, { isGated: true });
    const [element] = longPage([{ src }]);
    await rendered();
    scrollTo(0, 4000);
    await rendered();
    await release(src);
    await until(() => partOf(element, 'poster'));
    await rendered(10);
    expect(element.stats).to.include({ frames: 0, blocks: 0 });
    expect(await element.ready, 'until script asks').to.be.true;
  });

  it('builds what is on screen before what is near it', async () => {
    const elements = longPage(Array(18).fill({}));
    const order = [];
    for (const [index, element] of elements.entries())
      element.addEventListener('load', () => order.push(index));
    scrollTo(0, 620);
    await until(() => order.length >= 16);
    const places = order.flatMap((index, place) => (index >= 6 && index <= 11 ? place : []));
    expect(places).to.have.length(6);
    // One that is near may have begun already, and a seventh is partly in view.
    expect(Math.max(...places)).to.be.below(8);
  });
});

describe('a first load', () => {
  it('compiles only the flat picture before "ready" while paused, and the rest before a touch', async () => {
    let programs = 0;
    watch(WebGL2RenderingContext.prototype, 'linkProgram', () => programs++);
    const [element] = longPage([{ backend: 'webgl2', grid: 'auto' }]);
    await element.ready;
    expect(programs).to.equal(1);
    await until(() => programs > 1);
    await rendered();
    const prepared = programs;
    element.pointers = [{ x: 0.5, y: 0.5 }];
    await element.advance(0.1);
    expect([programs, element.stats.drawCalls > 1]).to.eql([prepared, true]);
  });
});
