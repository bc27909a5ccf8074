// slow/manual.test.mjs checks every page of the manual.
import { test } from 'node:test';
import { assertAccessible, assertTouchable, DESKTOP, PHONE } from './axe.mjs';
import { BASE, edit, open, openWholeHome, ownFiles, showTab } from './support.mjs';

ownFiles.set(
  'framing.html',
  `<!doctype html><html lang="en"><title>Host</title><main><h1>Host</h1><iframe title="Hi" src="${BASE}embed.html?text=Hi&grid=10"></iframe></main>`,
);

for (const [name, look] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`axe finds nothing on a ${name}, and the home page's and the playground's targets are 44 pixels`, async () => {
    await assertAccessible(await open('/own/framing.html', look));
    await assertAccessible(await open('manual/index.html', look));
    const check = async (page) => {
      await assertAccessible(page);
      await assertTouchable(page);
    };
    await check(await openWholeHome(look));
    const source = look === PHONE ? 'text=Hi' : 'src=cat.jpg&src=mark.svg';
    const page = await edit(`${source}&effect=assemble&width=100&gap=bad`, look);
    await page.$$eval('details', (all) => all.forEach((details) => (details.open = true)));
    await showTab(page, 'motion');
    await page.$$eval('[data-tab]', (all) => all.forEach((tab) => (tab.hidden = false)));
    await check(page);
    await page.$eval('dialog', (dialog) => dialog.showModal());
    await check(page);
  });
}
