import assert from 'node:assert/strict';
import axe from 'axe-core';

export const DESKTOP = { scheme: 'light', width: 1280, height: 800, hasGpu: false };
export const PHONE = { ...DESKTOP, scheme: 'dark', width: 320, height: 640, hasTouch: true };

/** Also that nothing sticks out sideways. */
export async function assertAccessible(page) {
  await page.evaluate(() => document.fonts.ready);
  for (const frame of page.frames()) await frame.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`)),
    [],
  );
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    page.viewport().width,
    `${page.url()} is too wide.`,
  );
}

/** A link within a sentence is exempt, as in WCAG. */
export async function assertTouchable(page) {
  const small = await page.$$eval('a, button, input, select, textarea, summary', (all) =>
    all
      .filter((target) => target.checkVisibility() && !target.matches('p > a:not(.button)'))
      .filter(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44)
      .map(({ outerHTML }) => outerHTML.slice(0, 120)),
  );
  assert.deepEqual(small, []);
}
