import { expect } from '@open-wc/testing';
import {
  afterThisTest,
  click,
  command,
  devtools,
  html,
  itInChromium,
  moveMouse,
  parkMouse,
  pointOf,
  rendered,
  setViewport,
  until,
} from '../support/browser.js';
import { create, mount, onBothBackends } from '../support/element.js';
import { confetti } from '../support/pictures.js';
import { difference, frameOf } from '../support/pixels.js';
import { openPage, SCRIPT, served } from '../support/served.js';

const CELLS = 20;
const MAGNET = { src: confetti(CELLS, CELLS), grid: CELLS, width: 120, bleed: 0, 'magnet-radius': 0.12 };

/** A magnet, and a way to learn which pixels the pointers have changed, from 0 to 1 across and down. */
async function watch(element) {
  await element.ready;
  await rendered();
  const rest = await frameOf(element);
  const changes = async (seconds = 0.2) => {
    await element.advance(seconds);
    const { changed } = difference(await frameOf(element), rest);
    return changed.map(({ x, y }) => ({ x: (x + 0.5) / rest.width, y: (y + 0.5) / rest.height }));
  };
  return { element, changes };
}

const magnetIn = (parent: ParentNode, attributes = {}) =>
  watch(parent.appendChild(create({ ...MAGNET, ...attributes })));

function expectHoleAt(changed, x: number, y: number) {
  expect(changed.length, 'changed pixels').to.be.above(100);
  const mean = (axis) => changed.reduce((sum, point) => sum + point[axis], 0) / changed.length;
  expect(mean('x'), 'x').to.be.closeTo(x, 1 / CELLS);
  expect(mean('y'), 'y').to.be.closeTo(y, 1 / CELLS);
}

const touch = async (type: string, ...points: number[][]) => {
  await devtools('Input.dispatchTouchEvent', {
    type,
    touchPoints: points.map(([x, y], id) => ({ x, y, id })),
  });
  await rendered();
};

onBothBackends('the magnet', () => {
  it('moves the blocks under the mouse and no others, and they all come home', async () => {
    const { element, changes } = await magnetIn(html(''));
    await moveMouse(...pointOf(element, 0.3, 0.35));
    const changed = await changes();
    expectHoleAt(changed, 0.3, 0.35);
    expect(Math.max(...changed.map(({ x, y }) => Math.hypot(x - 0.3, y - 0.35)))).to.be.below(0.28);
    for (const across of [0.5, 0.7, 0.9])
      await moveMouse(...pointOf(element, across)).then(() => changes(0.05));
    await parkMouse();
    expect(await changes(5)).to.be.empty;
  });

  it('follows the mouse under a heading and a link, which select and click as ever', async () => {
    const holder = html(
      `<h1 style="position:absolute;z-index:1;top:30px;margin:0;font:20px monospace">Heading</h1>
       <a href="#" style="position:absolute;z-index:1;top:70px;left:50px;font:20px monospace">Link</a>`,
      'position:relative',
    );
    const [heading, link] = holder.children;
    const { element, changes } = await magnetIn(holder);
    let clicks = 0;
    link.addEventListener('click', (event) => (event.preventDefault(), clicks++));
    holder.addEventListener('pointermove', (event) => event.stopPropagation());
    await click(...pointOf(element, 0.6, 0.68));
    expect(clicks).to.equal(1);
    expectHoleAt(await changes(), 0.6, 0.68);

    await moveMouse(...pointOf(heading, 0.02));
    await command('down');
    await moveMouse(...pointOf(heading, 0.98));
    await command('up');
    expect(`${getSelection()}`).to.equal('Heading');
  });

  it('finds the mouse on a page that is scrolled 600 px, in a scaled parent', async () => {
    const { element, changes } = await magnetIn(
      html('', 'margin:700px 0;scale:1.5;transform-origin:0 0;width:200px'),
    );
    scrollTo(0, 600);
    await rendered();
    await moveMouse(...pointOf(element, 0.7, 0.3));
    expectHoleAt(await changes(), 0.7, 0.3);
  });

  itInChromium('makes a hole for each finger, and lets go when they lift', async () => {
    const { element, changes } = await magnetIn(html(''));
    await touch('touchStart', pointOf(element, 0.25, 0.25), pointOf(element, 0.75, 0.75));
    const changed = await changes();
    await touch('touchEnd');
    expectHoleAt(
      changed.filter(({ x }) => x < 0.5),
      0.25,
      0.25,
    );
    expectHoleAt(
      changed.filter(({ x }) => x > 0.5),
      0.75,
      0.75,
    );
    expect(await changes(5)).to.be.empty;
  });
});

describe('pointers', () => {
  for (const style of [
    'rotate:70deg',
    'scale:-1 1',
    'transform:skewX(25deg)',
    'transform:perspective(150px) rotateY(40deg) rotateX(15deg)',
    'zoom:1.5',
    'direction:rtl',
    'writing-mode:vertical-rl',
  ]) {
    it(`are placed rightly under ${style}`, async () => {
      const holder = html(
        '<b style="position:absolute;left:84px;top:36px"></b>',
        `position:relative;width:120px;height:120px;line-height:0;margin:80px;${style}`,
      );
      const { changes } = await magnetIn(holder);
      await moveMouse(...pointOf(holder.firstChild));
      expectHoleAt(await changes(), 0.7, 0.3);
    });
  }

  it('are placed within the padding and the border', async () => {
    const { element, changes } = await magnetIn(html(''), {
      style: 'padding:10px 0 0 40px;border:20px solid',
    });
    const { left, top } = element.getBoundingClientRect();
    await moveMouse(left + 60 + 36, top + 30 + 36);
    expectHoleAt(await changes(), 0.3, 0.3);
  });

  it('are followed in a closed shadow root', async () => {
    const { element, changes } = await magnetIn(html('').attachShadow({ mode: 'closed' }));
    await moveMouse(...pointOf(element, 0.7, 0.3));
    expectHoleAt(await changes(), 0.7, 0.3);
  });

  it('are followed in a frame, until they leave it', async () => {
    const { frame, element } =
      await openPage(`<body style="margin:0">${SCRIPT}<pixel-blocks paused quality="full"
      src="${served(MAGNET.src)}" grid="${CELLS}" width="120" magnet-radius="0.12"></pixel-blocks>`);
    frame.style.margin = '50px';
    const { changes } = await watch(element);
    const [left, top] = pointOf(frame, 0, 0);
    await moveMouse(left + 84, top + 36);
    expectHoleAt(await changes(), 0.7, 0.3);
    await parkMouse();
    expect(await changes(5)).to.be.empty;
  });

  it('stay put while the page scrolls under them', async () => {
    const { element, changes } = await magnetIn(html('', 'margin:200px 0 900px'));
    await moveMouse(...pointOf(element, 0.5, -0.5));
    expect(await changes()).to.be.empty;
    scrollTo(0, 120);
    await rendered();
    expectHoleAt(await changes(), 0.5, 0.5);
  });

  it('can be scripted', async () => {
    const { element, changes } = await magnetIn(html(''));
    element.pointers = [{ x: 0.3, y: 0.7 }];
    expectHoleAt(await changes(), 0.3, 0.7);
    element.pointers = [];
    expect(await changes(5)).to.be.empty;
  });

  it('click a link round the element, and one under its bleed', async () => {
    const holder = html('<a href="#round"></a><a href="#beside">beside</a>');
    const element = holder.firstChild.appendChild(create({ ...MAGNET, bleed: 1 }));
    await element.ready;
    const clicked = [];
    for (const link of holder.children)
      link.addEventListener('click', (event) => (event.preventDefault(), clicked.push(link.hash)));
    await click(...pointOf(element));
    await click(...pointOf(holder.lastChild));
    expect(clicked).to.eql(['#round', '#beside']);
  });

  itInChromium('include a pen', async () => {
    const { element, changes } = await magnetIn(html(''));
    const pen = ([x, y]) =>
      devtools('Input.dispatchMouseEvent', { type: 'mouseMoved', pointerType: 'pen', x, y });
    await pen(pointOf(element, 0.3, 0.7));
    await rendered();
    expectHoleAt(await changes(), 0.3, 0.7);
    await pen([700, 500]);
    await rendered();
    expect(await changes(5)).to.be.empty;
  });
});

describe('under a modal dialog', () => {
  it('ignores the pointer, unless it is in the dialog', async () => {
    const element = await mount(MAGNET);
    const { changes } = await watch(element);
    const dialog = html('<dialog style="margin:200px"></dialog>').firstChild;
    dialog.showModal();
    await moveMouse(...pointOf(element));
    expect(await changes()).to.be.empty;
    dialog.append(element);
    await rendered();
    await moveMouse(...pointOf(element));
    expect(await changes()).not.to.be.empty;
  });
});

describe('a full-height hero on a touch screen', () => {
  async function hero() {
    await setViewport({ width: 390, height: 844 });
    await devtools('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 5 });
    afterThisTest(() => devtools('Emulation.setTouchEmulationEnabled', { enabled: false }));
    const element = await mount({ ...MAGNET, fit: 'cover', style: 'display:block;width:100%;height:100vh' });
    html('', 'height:2000px');
    const types = [];
    for (const type of ['pointerup', 'pointercancel']) element.addEventListener(type, () => types.push(type));
    return { ...(await watch(element)), types };
  }

  itInChromium('scrolls under a vertical swipe, and the magnet lets go on pointercancel', async () => {
    const { changes, types } = await hero();
    await touch('touchStart', [200, 600]);
    expect(await changes(0.1)).not.to.be.empty;
    for (const y of [560, 500, 440, 440]) await touch('touchMove', [200, y]);
    await until(() => scrollY > 100);
    const changed = await changes(3);
    await touch('touchCancel');
    expect(types).to.eql(['pointercancel']);
    expect(changed).to.be.empty;
  });

  itInChromium('keeps a sideways swipe for the magnet', async () => {
    const { types } = await hero();
    await touch('touchStart', [60, 400]);
    for (const x of [100, 160, 220]) await touch('touchMove', [x, 400]);
    await touch('touchEnd');
    expect(types).to.eql(['pointerup']);
  });

  itInChromium('zooms under a pinch', async () => {
    await hero();
    afterThisTest(() => devtools('Emulation.setPageScaleFactor', { pageScaleFactor: 1 }));
    await touch('touchStart', [160, 400], [230, 400]);
    for (const by of [20, 50, 80, 110]) await touch('touchMove', [160 - by, 400], [230 + by, 400]);
    await touch('touchEnd');
    await until(() => visualViewport.scale > 1.5);
  });

  itInChromium('follows a finger that lands on a heading over it, until the page scrolls', async () => {
    const { changes } = await hero();
    const heading = html(
      '<h1 style="margin:0;height:300px">Hello</h1>',
      'position:absolute;inset:300px 0 auto',
    );
    await rendered();
    // The other way, the browser would go back a page.
    await touch('touchStart', [330, 400]);
    // Once the browser has taken a finger, it tells of its moves only now and then.
    let lastX;
    heading.addEventListener('touchmove', ({ touches }) => (lastX = touches[0].clientX), { passive: true });
    for (const x of [290, 190]) await touch('touchMove', [x, 400]);
    let nudge = 0;
    await until(async () => {
      await touch('touchMove', [90 + (nudge++ % 2), 400]);
      return lastX < 100;
    });
    const followed = await changes(3);
    scrollBy(0, 20);
    await rendered();
    const left = await changes(3);
    await touch('touchEnd');
    expect(followed.reduce((sum, { x }) => sum + x, 0) / followed.length).to.be.closeTo(0.23, 0.1);
    expect(left).to.be.empty;
  });

  itInChromium('lets a row scroll sideways', async () => {
    await setViewport({ width: 390, height: 844 });
    await devtools('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 5 });
    afterThisTest(() => devtools('Emulation.setTouchEmulationEnabled', { enabled: false }));
    const row = html('<div style="width:900px"></div>', 'overflow-x:auto');
    await row.firstChild.appendChild(create({ ...MAGNET, width: 200 })).ready;
    await rendered();
    await touch('touchStart', [180, 60]);
    for (const x of [140, 80, 20, 20]) await touch('touchMove', [x, 60]);
    await touch('touchEnd');
    await until(() => row.scrollLeft > 80);
  });
});
