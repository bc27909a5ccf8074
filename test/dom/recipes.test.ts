// The recipes of docs/transitions.md and the example of docs/dom.md, each pasted into an empty page.
import { expect } from '@open-wc/testing';
import { rendered, screenshot, until, warnings } from '../support/browser.js';
import { difference } from '../support/pixels.js';
import { openPage } from '../support/served.js';
import { bePatient, covers, isHidden } from './support.js';

const manual = await (await fetch('/docs/transitions.md')).text();
const SCRIPT = '<script type="module" src="/dist/web/pixel-blocks.js"></script>';

async function open(markup) {
  const { page, frame } = await openPage(markup, { prepare: bePatient });
  const find = (selector) => page.document.querySelector(selector);
  await until(
    () => page.document.images.length && [...page.document.images].every(({ complete }) => complete),
  );
  await rendered();

  /** Presses a button, and waits for blocks to come and go. On the way the page must look like neither end. */
  async function press(selector) {
    const before = await screenshot(frame);
    find(selector).focus();
    find(selector).click();
    await until(() => covers(page).length);
    const shots = [];
    while (covers(page).length) shots.push(await screenshot(frame));
    const after = await screenshot(frame);
    const apart = shots.map((shot) => Math.min(difference(shot, before).mean, difference(shot, after).mean));
    expect(Math.max(...apart)).to.be.above(0.3);
    expect([page.document.activeElement === page.document.body, warnings]).to.eql([false, []]);
  }
  return { page, find, press };
}

const openRecipe = (title) =>
  open(SCRIPT + /```html\n([^]*?)```/.exec(manual.slice(manual.indexOf(`## ${title}\n`)))[1]);

describe('the example for any element', () => {
  it('makes a picture leave and arrive', async () => {
    const [, snippet] = /```html\n([^]*?)```/.exec(await (await fetch('/docs/dom.md')).text());
    const { find, press } = await open(SCRIPT + snippet);
    await press('#hide');
    expect(find('#print').style.visibility).to.equal('hidden');
    await press('#show');
    expect([find('#print').style.visibility, isHidden(find('#print'))]).to.eql(['', false]);
  });
});

describe('the recipes for transitions', () => {
  it('add to a cart', async () => {
    const { find, press } = await openRecipe('Add to cart');
    await press('#add');
    expect([find('#cart').value, isHidden(find('#product')), find('#product').style.visibility]).to.eql([
      '1',
      false,
      '',
    ]);
  });

  it('open a card, and go back', async () => {
    const { page, find, press } = await openRecipe('A card that opens');
    const card = find('.cards button:nth-child(2)');
    await press('.cards button:nth-child(2)');
    expect([find('dialog').open, find('dialog img').alt, card.style.visibility]).to.eql([
      true,
      'The lake',
      'hidden',
    ]);
    await press('dialog button');
    expect([find('dialog').open, card.style.visibility, page.document.activeElement === card]).to.eql([
      false,
      '',
      true,
    ]);
  });

  for (const [title, opening] of [
    ['in plain JavaScript', () => openRecipe('A route change')],
    ['in React', () => open('<div id="root"></div><script type="module" src="/react-recipe.js"></script>')],
  ]) {
    it(`change the route ${title}`, async () => {
      const { find, press } = await opening();
      await press('nav button:last-child');
      expect([find('h2').textContent, isHidden(find('main'))]).to.eql(['A walk by the lake', false]);
    });
  }

  it('switch the theme', async () => {
    const { page, find, press } = await openRecipe('Light and dark');
    await press('#theme');
    expect([page.document.body.className, find('#theme').ariaPressed]).to.eql(['dark', 'true']);
  });
});
