// Installs the packed package outside the checkout, and defines effects there as a stranger would.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { execute, installInto, pack } from '../../scripts/package/install.mjs';
import { BACKENDS, launch, readyElement, serve, visit } from '../../scripts/package/visit.mjs';

/** Runs in the page: the frames at rest, under the timed effect, and under the force. */
async function framesOf(blocks, backend) {
  const grab = async () => {
    const bitmap = await createImageBitmap(await blocks.toBlob());
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    const { data, width, height } = context.getImageData(0, 0, bitmap.width, bitmap.height);
    const alphaAt = (x, y) => data[(Math.floor(y * height) * width + Math.floor(x * width)) * 4 + 3];
    const pixels = [...data].map((value, at) => (value * data[at | 3]) / 255);
    return { pixels, left: alphaAt(0.1, 0.5), bottom: alphaAt(0.9, 0.97) };
  };
  blocks.backend = backend;
  const rest = await grab();
  blocks.progress = 1;
  const slid = await grab();
  blocks.effect = 'draft';
  await blocks.advance(2);
  return { backend: blocks.currentBackend, rest, slid, lifted: await grab() };
}

describe('effects that a user defines', () => {
  let browser, project, servers;
  before(async () => {
    project = installInto('effects', pack());
    execute(project, 'npx', 'vite', 'build');
    for (const file of ['slide.wgsl', 'draft.wgsl']) execute(project, 'npx', '--no', 'pixel-blocks', file);
    servers = { built: await serve(join(project, 'dist')), files: await serve(project) };
    browser = await launch();
  });
  after(() => Promise.all([browser?.close(), servers?.built.close(), servers?.files.close()]));

  for (const [way, urlOf] of Object.entries({
    'through Vite': () => servers.built.url,
    'in a plain page': () => `${servers.files.url}plain.html`,
  })) {
    it(`run ${way}, alike on both back ends`, async () => {
      const runs = [];
      for (const backend of BACKENDS) {
        await visit(browser, urlOf(), async ({ page, complaints }) => {
          const run = await (await readyElement(page, 'pixel-blocks')).evaluate(framesOf, backend);
          assert.deepEqual([run.backend, complaints], [backend, []]);
          assert.deepEqual([run.rest.left, run.rest.bottom], [255, 255]);
          assert.ok(run.slid.left < 100 && run.lifted.bottom < 100, 'The blocks have not left their places.');
          runs.push(run);
        });
      }
      for (const frame of ['slid', 'lifted']) {
        const [a, b] = runs.map((run) => run[frame].pixels);
        const mean = a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) / a.length;
        assert.ok(mean < 1, `The frames "${frame}" differ by ${mean} of 255.`);
      }
    });
  }

  it('are typed', () => void execute(project, 'npx', 'tsc'));

  it('are told which types clash', () => {
    const loop = 'for (var i = 0u; i < frame.pointerCount; i++) {}';
    writeFileSync(
      join(project, 'bad.wgsl'),
      `fn push(block: Block, before: Motion) -> Motion {\n${loop}\nreturn before; }`,
    );
    const translate = () => execute(project, 'npx', '--no', 'pixel-blocks', 'bad.wgsl');
    assert.throws(translate, /bad\.wgsl:2: error: "<" can't join u32 and f32/);
  });

  it('are refused by the command with the line of the fault', () => {
    const start = '// A comment.\nfn displace(block: Block, before: Pose) -> Pose {\n  var pose = before;\n';
    for (const fault of [
      'pose.center += nothing;',
      'pose.center = pose.center + block.place;',
      'pose.center += ;',
    ]) {
      writeFileSync(join(project, 'bad.wgsl'), `${start}  ${fault}\n  return pose;\n}\n`);
      assert.throws(() => execute(project, 'npx', '--no', 'pixel-blocks', 'bad.wgsl'), /bad\.wgsl:4:/);
    }
  });
});
