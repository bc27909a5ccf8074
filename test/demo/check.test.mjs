// slow/check.test.mjs runs every check, and has the faults that take long to find.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, assertTouchable, DESKTOP, PHONE } from './axe.mjs';
import { runCheck, verdictsOf } from './check.mjs';
import { copied, open } from './support.mjs';

/** As a faulty driver might, WebGL2 leaves out the green of whatever it draws, and says so once. */
function breakWebGl2() {
  const { prototype } = WebGL2RenderingContext;
  const { bindFramebuffer } = prototype;
  let hasWarned = false;
  prototype.bindFramebuffer = function (target, framebuffer) {
    if (!hasWarned) console.warn('The driver has lost its green.');
    hasWarned = true;
    this.colorMask(true, false, true, true);
    bindFramebuffer.call(this, target, framebuffer);
  };
}

test('the check passes the back end that draws correctly, and reports the one that does not', async () => {
  const options = { ...PHONE, hasGpu: true, prepare: breakWebGl2, expected: /lost its green/ };
  const page = await open('check.html?only=dissolve', options);
  assert.ok(!page.requests.some((url) => /\.(jpg|webp)/.test(url)), 'It waits for a press.');
  const report = await runCheck(page);
  assert.deepEqual(verdictsOf(report, 'WebGPU'), { dissolve: 'passed' }, report);
  assert.deepEqual(verdictsOf(report, 'WebGL2'), { dissolve: 'FAILED' }, report);
  assert.match(report, /^1 passed, 1 failed\.\n\nBrowser: Mozilla/m);
  assert.match(report, /^WebGL2: .*SwiftShader.*\n.*% differs/m);
  assert.match(report, /^Warnings: 1\n {2}dissolve on WebGL2: The driver has lost its green\.$/m);
  assert.equal(await copied(page, 'Copy the report'), report);
  await assertAccessible(page);
  await assertTouchable(page);
});

test('without a GPU, the check says so', async () => {
  const page = await open('check.html', DESKTOP);
  assert.match(
    await runCheck(page),
    /offers neither WebGPU nor WebGL2[^]*^WebGL2: This browser doesn't offer it/m,
  );
  await assertAccessible(page);
});
