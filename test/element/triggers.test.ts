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
  warnings,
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
      await until(() => element.progress > 0);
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

describe('a directed trigger', () => {
  const inside = async (markup, attributes, style = '') => {
    const holder = html(markup, style);
    const element = holder.querySelector('.here').appendChild(create({ ...SMALL, ...attributes }));
    await element.ready;
    return { holder, element };
  };
  const CARD =
    '<input><div id="card" class="here" style="width:300px;height:200px"><a href="#">More</a></div>';

  it('follows the hover of its target, and the focus within it', async () => {
    const { holder, element } = await inside(CARD, { trigger: 'hover', 'trigger-target': 'card' });
    await moveMouse(...pointOf(holder.lastChild, 0.9, 0.9));
    await until(() => element.progress === 1);
    await click(...pointOf(holder.firstChild));
    await until(() => element.progress === 0);
    await press('Tab');
    await until(() => element.progress === 1);
    expect(element.shadowRoot.querySelector('[tabindex]')).to.be.null;
  });

  it('follows the click of its target, and with "once" never goes back', async () => {
    const { holder, element } = await inside(CARD, { trigger: 'click', 'trigger-target': 'card', once: '' });
    for (let turn = 0; turn < 2; turn++) {
      await click(...pointOf(holder.lastChild, 0.9, 0.9));
      await until(() => element.progress === 1);
    }
    await rendered(5);
    expect(element.progress).to.equal(1);
  });

  it('waits for its target to be visible', async () => {
    const markup =
      '<div class="here" style="position:fixed"></div><p id="end" style="margin-top:2000px">End</p>';
    const { element } = await inside(markup, { 'trigger-target': 'end' }, 'padding:1px');
    await rendered(5);
    expect(element.progress).to.equal(0);
    scrollTo(0, 2000);
    await until(() => element.progress === 1);
  });

  it('warns once of a target that is not there, and uses the element', async () => {
    const element = await mount({ ...SMALL, trigger: 'click', 'trigger-target': 'nobody' });
    await click(...pointOf(element));
    await until(() => element.progress === 1);
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.include('nobody');
  });

  for (const [title, pinned, attributes] of [
    ['is sticky', '', { style: 'position:sticky;top:0' }],
    ['is in a sticky box', 'position:sticky;top:0', {}],
    ['names it', 'position:fixed;top:0', { 'trigger-target': 'story' }],
  ]) {
    it(`runs through a tall section if the element ${title}`, async () => {
      const box = pinned ? `<div class="here" style="${pinned}"></div>` : '';
      const markup = `<section id="story" class="${pinned ? '' : 'here'}" style="height:${innerHeight + 2000}px">${box}</section>`;
      const { element } = await inside(
        markup,
        { ...attributes, trigger: 'scroll' },
        'position:absolute;top:0;width:100%;padding:1000px 0',
      );
      for (const share of [0, 0.25, 0.9, 1, 0.5]) {
        await rendered(3, scrollTo(0, 1000 + 2000 * share));
        expect(element.progress).to.be.closeTo(share, 0.002);
      }
      element.once = true;
      await rendered(3, scrollTo(0, 1000));
      expect(element.progress).to.be.closeTo(0.5, 0.002);
    });
  }

  for (const [direction, sign] of [
    ['ltr', 1],
    ['rtl', -1],
  ]) {
    it(`follows a row that scrolls sideways, ${direction}`, async () => {
      const markup = '<div class="here" style="width:100px;padding:0 500px;box-sizing:content-box"></div>';
      const style = `width:200px;overflow-x:auto;direction:${direction}`;
      const { holder, element } = await inside(markup, { trigger: 'scroll' }, style);
      holder.scrollLeft = 375 * sign;
      await rendered();
      expect(element.progress).to.be.closeTo(0.25, 0.005);
    });
  }
});
