import { expect } from '@open-wc/testing';
import {
  click,
  colorSeen,
  command,
  html,
  moveMouse,
  once,
  parkMouse,
  pointOf,
  press,
  RED,
  rendered,
  until,
  WHITE,
} from '../support/browser.js';
import { create, mount, onBothBackends, record } from '../support/element.js';
import { solid } from '../support/pictures.js';

const SMALL = {
  src: solid(4, 4, 'red'),
  grid: 4,
  width: 100,
  effect: 'dissolve',
  duration: 0.1,
  paused: null,
};

async function expectEnd(element, progress: number, color: number[]) {
  await until(() => element.progress === progress);
  expect(await colorSeen(element)).to.eql(color);
}

/** An element between two things that take the focus, the first of which has it. */
async function focusable(attributes, wrapper = 'span') {
  const holder = html(`<input><${wrapper} href="#"></${wrapper}><input>`);
  const element = holder.children[1].appendChild(create({ ...SMALL, ...attributes }));
  await element.ready;
  await click(...pointOf(holder.firstChild));
  return element;
}

onBothBackends('trigger', () => {
  it('"visible" plays once, when the element is first seen', async () => {
    const element = html('', 'margin-top:1000px').appendChild(create(SMALL));
    const events = record(element, 'play', 'ended');
    await element.ready;
    await rendered(5);
    expect([element.progress, events.length]).to.eql([0, 0]);
    await command('wheel', 2000);
    await expectEnd(element, 1, WHITE);
    for (const top of [0, 2000]) await rendered(4, scrollTo(0, top));
    expect(events.map(({ type }) => type)).to.eql(['play', 'ended']);
  });

  it('"hover" plays away on enter, and back on leave', async () => {
    const element = await mount({ ...SMALL, trigger: 'hover' });
    await expectEnd(element, 0, RED);
    await click(...pointOf(element));
    await expectEnd(element, 1, WHITE);
    await parkMouse();
    await expectEnd(element, 0, RED);
  });

  it('"click" plays away and back by turns', async () => {
    const element = await mount({ ...SMALL, trigger: 'click' });
    await moveMouse(...pointOf(element));
    await expectEnd(element, 0, RED);
    await click(...pointOf(element));
    await expectEnd(element, 1, WHITE);
    await click(...pointOf(element));
    await expectEnd(element, 0, RED);
  });

  it('"scroll" scrubs from entering the viewport to leaving it, and back', async () => {
    const holder = html('', 'position:absolute;top:0;padding:1000px 0 2000px;line-height:0');
    const element = holder.appendChild(create({ ...SMALL, trigger: 'scroll', loop: '' }));
    await element.ready;
    const [enters, range] = [1000 - innerHeight, innerHeight + 100];
    await moveMouse(300, 300);
    await command('wheel', 700);
    await until(() => element.progress > 0);
    await rendered(30);
    for (const share of [0, 0.8, 1, 0.2]) {
      scrollTo(0, enters + range * share);
      await rendered();
      expect(element.progress).to.be.closeTo(share, 0.005);
    }
    expect(await colorSeen(element)).to.eql(RED);
    scrollTo(0, enters + range * 0.85);
    expect(await colorSeen(element)).to.eql(WHITE);
  });

  it('"manual" waits for script', async () => {
    const element = await mount({ ...SMALL, trigger: 'manual' });
    await click(...pointOf(element));
    await expectEnd(element, 0, RED);
    await element.play();
    expect(await colorSeen(element)).to.eql(WHITE);
    await element.reverse();
    expect(await colorSeen(element)).to.eql(RED);
  });
});

describe('trigger', () => {
  it('"hover" and "click" start from the intact end of an arrival', async () => {
    const element = await mount({ ...SMALL, effect: 'assemble', trigger: 'hover' });
    await expectEnd(element, 1, RED);
    await moveMouse(...pointOf(element));
    await until(() => element.progress === 0);
    element.trigger = 'click';
    await expectEnd(element, 1, RED);
  });

  for (const wrapper of ['span', 'a']) {
    it(`"hover" takes the focus for the pointer, in one tab stop, within <${wrapper}>`, async () => {
      const element = await focusable({ trigger: 'hover' }, wrapper);
      await press('Tab');
      await until(() => element.progress === 1);
      await press('Tab');
      expect(document.activeElement.localName).to.equal('input');
      await until(() => element.progress === 0);
    });
  }

  it('"click" takes Enter and Space, which does not scroll', async () => {
    const element = await focusable({ trigger: 'click' });
    html('', 'height:3000px');
    await press('Tab');
    await press('Enter');
    await until(() => element.progress === 1);
    await press(' ');
    await until(() => element.progress === 0);
    expect(scrollY).to.equal(0);
  });

  for (const wrapper of ['button', 'a']) {
    it(`"click" takes Enter on the <${wrapper}> round it, and a click just once`, async () => {
      const element = await focusable({ trigger: 'click' }, wrapper);
      element.parentElement.addEventListener('click', (event) => event.preventDefault());
      await press('Tab');
      await press('Enter');
      await rendered(5);
      expect(element.progress).to.be.above(0);
      await click(...pointOf(element));
      await until(() => element.progress === 0);
    });
  }

  it('never clears "paused"', async () => {
    const element = await mount({ ...SMALL, trigger: 'click', paused: '' });
    await click(...pointOf(element));
    await rendered();
    expect([element.paused, element.progress]).to.eql([true, 0]);
    element.paused = false;
    await once(element, 'ended');
    expect(element.progress).to.equal(1);
  });

  it('"scroll" starts intact if in view at load, and ends where the page does', async () => {
    const element = html('', 'padding:400px 0').appendChild(create({ ...SMALL, trigger: 'scroll' }));
    await element.ready;
    await expectEnd(element, 0, RED);
    scrollTo(0, 5000);
    await rendered();
    expect(element.progress).to.equal(1);
  });

  it('"scroll" follows the box that scrolls it, also in a shadow root', async () => {
    const root = html('').attachShadow({ mode: 'open' });
    root.innerHTML =
      '<div style="height:200px;overflow:auto"><div style="padding:500px 0;line-height:0"></div></div>';
    const element = root.firstChild.firstChild.appendChild(create({ ...SMALL, trigger: 'scroll' }));
    await element.ready;
    root.firstChild.scrollTop = 450;
    await rendered();
    expect(element.progress).to.be.closeTo(0.5, 0.005);
  });
});
