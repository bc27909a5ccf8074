// Two frames get the same random page and the same random changes, and only one of them has our script.
// `npm run test:fuzz` sets `fuzz`, for a long run.
import { expect } from '@open-wc/testing';
import fc from 'fast-check';
import { rendered, screenshot } from '../support/browser.js';
import { elementFor, showsBlocks } from '../support/element.js';
import { difference } from '../support/pixels.js';
import { openPage, SCRIPT } from '../support/served.js';
import { boxesIn, photo, STILL } from './support.js';

const { steps = 300, seed = 1 } = window.fuzz ?? {};
const RUNS = { seed, numRuns: Math.ceil(steps / 50), endOnFailure: true };
const IMAGE = `<img src="${photo}" alt="" width="45" height="30" ${STILL}>`;

const one = (...values: string[]) => fc.constantFrom(...values);
const list = (values, minLength: number, maxLength: number) =>
  fc.array(values, { minLength, maxLength, size: 'max' });

const LEAF = one(IMAGE, IMAGE, '<b>word</b>', '<figcaption>caption</figcaption>', ' text ');
const parentOf = (child) =>
  fc
    .tuple(one('div', 'figure', 'span', 'a'), one('', 'on'), list(child, 1, 3))
    .map(([tag, name, children]) => `<${tag} class="${name}">${children.join('')}</${tag}>`);
const NODE = fc.oneof(LEAF, parentOf(LEAF), parentOf(fc.oneof(LEAF, parentOf(LEAF))));

const COMPOUND = fc
  .tuple(
    one('*', '*', '*', 'img', 'img', 'b', 'figcaption', 'div', 'figure', '.on'),
    fc.oneof(
      one(''),
      one(':first-child', ':last-child', ':only-child', ':nth-child(2)', ':nth-child(odd)', ':last-of-type'),
      one(':nth-last-child(2)', ':not(:last-child)', ':has(> img:last-child)', ':has(+ b)', ':not(img)'),
    ),
  )
  .map((parts) => parts.join(''));
const SELECTOR = fc.oneof(
  COMPOUND,
  fc.tuple(COMPOUND, one(' > ', ' + ', ' + ', ' ~ ', ' '), COMPOUND).map((parts) => parts.join('')),
);
const DECLARATION = one(
  ...['margin:7px 3px', 'padding:4px', 'width:70px', 'height:40px;object-fit:cover', 'border:2px solid'],
  ...['display:block', 'display:flex;gap:5px', 'display:grid;grid-template-columns:1fr 1fr', 'display:none'],
  ...['float:right', 'position:relative;top:5px', 'position:absolute;left:30px', 'overflow:hidden'],
  ...['border-radius:12px', 'background:gold', 'color:red', 'opacity:.5', 'transform:translate(6px,2px)'],
);
const RULE = fc.tuple(SELECTOR, DECLARATION).map(([selector, style]) => `main ${selector}{${style}}`);
const CHANGE = fc.record({
  kind: one('insert', 'append', 'remove', 'move', 'wrap', 'class'),
  at: fc.nat(99),
  to: fc.nat(99),
  markup: NODE,
});

function change(main: Element, { kind, at, to, markup }) {
  const all = [...main.querySelectorAll(':not(pixel-blocks)')];
  if (!all.length) return main.insertAdjacentHTML('beforeend', markup);
  const [node, other] = [all[at % all.length], all[to % all.length]];
  if (kind === 'insert') node.insertAdjacentHTML('beforebegin', markup);
  else if (kind === 'append') node.parentElement.insertAdjacentHTML('beforeend', markup);
  else if (kind === 'remove') node.remove();
  else if (kind === 'class') node.classList.toggle('on');
  else if (kind === 'move' && !node.contains(other)) other.after(node);
  else if (kind === 'wrap')
    node.parentNode.insertBefore(main.ownerDocument.createElement('div'), node).append(node);
}

async function openStage(script: string, left: number) {
  const { frame, page } = await openPage(`<style></style><body><main></main>${script}`);
  frame.style.cssText = `position:fixed;left:${left}px;top:0;width:380px;height:560px;border:0`;
  return { frame, sheet: page.document.querySelector('style'), main: page.document.querySelector('main') };
}

/** Sets `rest` by the property, which leaves the page's attributes as they are. */
async function setRest(main: Element, rest: string) {
  const images = [...main.querySelectorAll('img')];
  const displayed = images.filter((image) => image.getClientRects().length && image.width && image.height);
  for (const image of images) elementFor(image).rest = rest;
  await Promise.all(displayed.map((image) => elementFor(image).advance(0)));
  await rendered(2);
  await Promise.all(displayed.map((image) => elementFor(image).ready));
  const showing = displayed.map((image) => showsBlocks(elementFor(image)));
  expect(showing, 'which blocks show').to.eql(displayed.map(() => rest === 'blocks'));
}

describe('a random page of marked images', () => {
  it('is the same with our script as without it', async () => {
    const stages = [await openStage('', 0), await openStage(SCRIPT, 400)];
    const [plain, ours] = stages;
    for (const { main } of stages) main.nextElementSibling?.remove();
    const expectSameBoxes = (when: string) => expect(boxesIn(ours.main), when).to.eql(boxesIn(plain.main));

    async function expectSameAtRest() {
      await setRest(ours.main, 'auto');
      const [expected, tree] = stages.map(({ main }) =>
        main.closest('html').outerHTML.replace(/<script.*?>/, ''),
      );
      expect(tree).to.equal(expected);
      expectSameBoxes('at rest');
      expect(difference(await screenshot(ours.frame), await screenshot(plain.frame)).max).to.equal(0);
    }

    const pages = [list(RULE, 4, 12), list(NODE, 1, 3), list(CHANGE, 0, 2), list(CHANGE, 1, 3)];
    const property = fc.asyncProperty(...pages, async (rules, nodes, changesAtRest, changesInMotion) => {
      for (const { sheet, main } of stages) {
        sheet.textContent = rules.join('');
        main.innerHTML = `${nodes.join('')}${IMAGE}`;
      }
      await setRest(ours.main, 'auto');
      for (const each of changesAtRest) for (const { main } of stages) change(main, each);
      await expectSameAtRest();

      await setRest(ours.main, 'blocks');
      expectSameBoxes('in motion');
      for (const each of changesInMotion) {
        for (const { main } of stages) change(main, each);
        await rendered(1);
        expectSameBoxes(`in the first frame after "${each.kind}"`);
        await setRest(ours.main, 'blocks');
        expectSameBoxes(`in motion, after "${each.kind}"`);
      }
      await expectSameAtRest();
    });
    await fc.assert(property, RUNS).catch((error) => {
      const { message, actual, expected } = error.cause ?? {};
      const report = `${error.message}\n${message}\n${JSON.stringify({ actual, expected })}`;
      throw new Error(report.replaceAll(JSON.stringify(IMAGE).slice(1, -1), '<img>'));
    });
  }).timeout(RUNS.numRuns * 30_000);
});
