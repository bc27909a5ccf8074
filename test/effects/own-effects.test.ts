import { expect } from '@open-wc/testing';
import { executeServerCommand } from '@web/test-runner-commands';
import { rendered, until, warnings } from '../support/browser.js';
import { mount, onBothBackends, record } from '../support/element.js';
import { confetti } from '../support/pictures.js';
import { difference, frameOf } from '../support/pixels.js';
import { plus, probe } from '../support/probe.js';
import { openPage, SCRIPT } from '../support/served.js';
import { withSlides } from '../support/slides.js';

const PixelBlocks = customElements.get('pixel-blocks');
const translate = (wgsl) => executeServerCommand('translate', wgsl);
const shader = await translate(`struct Uniforms { progress: f32, distance: f32 }
// It moves blocks to the right.
fn displace(block: Block, before: Pose, uniforms: Uniforms) -> Pose {
  var pose = before;
  pose.center.x += uniforms.distance * uniforms.progress;
  return pose;
}`);
const settings = () => ({ distance: { default: 0.1, min: 0, max: 1, unit: 'share' } });
const define = (name, more = {}) =>
  PixelBlocks.defineEffect({ name, kind: 'leaving', settings: settings(), shader, ...more });
/** A block that has no thickness lies in the picture's plane. */
const front = ({ home }) => [home[0], home[1], 0];

onBothBackends('an effect of the page', (backend) => {
  it('runs when defined before the element, with its setting as attribute and property', async () => {
    define(`early-${backend}`);
    const block = await probe(10, 20, {
      effect: `early-${backend}`,
      [`early-${backend}-distance`]: '30%',
      progress: 1,
    });
    await block.expectAt(plus(front(block), [0.3, 0, 0]));
    const property = `early${backend.replace('w', 'W')}Distance`;
    expect(block.element[property]).to.equal(0.3);
    block.element[property] = 0.5;
    expect(block.element.getAttribute(`early-${backend}-distance`)).to.equal('0.5');
    await block.expectAt(plus(front(block), [0.5, 0, 0]));
    expect(warnings).to.eql([]);
  });

  it('runs when defined afterwards, and follows its attribute unasked', async () => {
    const block = await probe(10, 20, { effect: `late${backend}` });
    const { element } = block;
    element[`late${backend}Distance`] = 0.2;
    define(`late${backend}`);
    expect(element.effect).to.equal(`late${backend}`);
    await element.advance(0);
    element.progress = 1;
    await block.expectAt(plus(front(block), [0.2, 0, 0]));
    await rendered();
    const { frames } = element.stats;
    element.setAttribute(`late${backend}-distance`, '0.4');
    await until(() => element.stats.frames > frames);
    await block.expectAt(plus(front(block), [0.4, 0, 0]));
  });

  it('is replaced by a second definition', async () => {
    define('twice');
    const block = await probe(10, 20, { effect: 'twice' });
    define('twice', { uniforms: () => ({ distance: 0.25 }) });
    await block.element.advance(0);
    block.element.progress = 1;
    await block.expectAt(plus(front(block), [0.25, 0, 0]));
  });

  it('moves blocks as a force, which lets them home when it goes', async () => {
    const push = await translate(`struct Uniforms { weight: f32 }
      fn push(block: Block, before: Motion, uniforms: Uniforms) -> Motion {
        var motion = before;
        motion.goal.y -= 0.2 * uniforms.weight;
        return motion;
      }`);
    PixelBlocks.defineEffect({ name: 'press', kind: 'force', shader: push });
    const block = await probe(30, 20, { effect: 'press' });
    const settled = record(block.element, 'settle');
    await block.element.advance(4);
    await block.expectAt(plus(block.home, [0, -0.2, 0]));
    block.element.effect = 'none';
    await block.element.advance(5);
    await block.expectAt(front(block));
    expect(settled).to.have.length(1);
  });

  const broken = {
    ...shader,
    wgsl: shader.wgsl.replace('pose.center.x +=', 'pose.nothing +='),
    glsl: shader.glsl.map((code) => code.replace('.center.x', '.nothing')),
  };
  for (const [fault, more, message] of [
    ['shader', { shader: broken }, backend === 'webgpu' ? 'line 5 of its WGSL' : 'line 2 of its GLSL'],
    ['script', { uniforms: () => JSON.parse('{') }, 'its JavaScript'],
  ]) {
    for (const when of ['at first', 'later']) {
      it(`is turned off alone by a fault in its ${fault}, when set ${when}`, async () => {
        define('broken', more);
        const scene = { src: confetti(16, 16), grid: 16, width: 128, effect: 'wave' };
        const wanted = await frameOf(await mount(scene));
        const element = await mount({ ...scene, effect: when === 'later' ? 'wave' : 'broken wave' });
        const events = record(element, 'fallback', 'error');
        element.effect = 'broken wave';
        expect(difference(await frameOf(element), wanted).max).to.equal(0);
        expect([element.currentBackend, events]).to.eql([backend, []]);
        expect(warnings).to.have.length(1);
        expect(warnings[0]).to.include('"broken" is turned off').and.to.include(message);
      });
    }
  }
});

const dataShader = await translate(`struct Uniforms { across: f32, up: f32 }
fn displace(block: Block, before: Pose, uniforms: Uniforms) -> Pose {
  var pose = before;
  pose.center += vec3f(dataAlong(uniforms.across, 0.25), dataAt(uniforms.up, 9u) * f32(dataLength(uniforms.up)), 0.0);
  return pose;
}`);

onBothBackends("an effect's data", () => {
  it('reaches the shader, and is read again for each frame', async () => {
    const data = { across: new Float32Array([0, 0.4, -Infinity]), up: [0.5, 0.05] };
    define('fed', { kind: 'live', settings: {}, shader: dataShader, data });
    const block = await probe(10, 20, { effect: 'fed ripple' });
    block.element.pulse(9, 9);
    await block.expectAt(plus(front(block), [0.2, 0.1, 0]));
    [data.across[0], data.up] = [0.2, []];
    await block.expectAt(plus(front(block), [0.3, 0, 0]));
  });

  for (const [up, message] of [
    [new Uint8Array(65_536), /"fed" is turned off.*"up" it has 65537 numbers, over the limit of 65,536/],
    [7, /"up" is not an array/],
  ]) {
    it(`turns the effect off with the message ${message}`, async () => {
      define('fed', { kind: 'live', settings: {}, shader: dataShader, data: () => ({ across: [0.3], up }) });
      const block = await probe(10, 20, { effect: 'fed' });
      await block.expectAt(front(block));
      expect(warnings.join()).to.match(message);
    });
  }
});

describe('the guide', () => {
  it('has an example of each kind that moves blocks (slow)', async () => {
    const guide = await (await fetch('/docs/own-effects.md')).text();
    const examples = [...guide.matchAll(/```wgsl\n([^`]*)```\s*```js\n([^`]*)```/g)];
    expect(examples).to.have.length(4);
    for (const [, wgsl, script] of examples) {
      new Function('PixelBlocks', 'shader', script)(PixelBlocks, await translate(wgsl));
      const element = withSlides([confetti(8, 8), confetti(4, 4)]);
      const whole = await frameOf(element);
      Object.assign(element, { effect: /name: '(\w+)'/.exec(script)[1], pointers: [{ x: 0.5, y: 0.5 }] });
      await element.advance(0.4);
      expect(difference(await frameOf(element), whole).mean, script).to.be.above(0.5);
    }
    expect(warnings).to.eql([]);
  });
});

describe('defineEffect', () => {
  it('says what is wrong with a definition, and defines nothing', () => {
    const refusals = [
      [{ name: 'Two Words' }, 'needs a name'],
      [{ kind: 'timed' }, 'needs a kind'],
      [{ shader: 'fn displace() {}' }, 'translated shader'],
      [{ kind: 'force' }, 'push or integrate'],
      [{ settings: {} }, 'member "distance"'],
      [{ settings: { distance: { default: 5, max: 1 } } }, 'default for "distance"'],
      [{ settings: { distance: { default: 0, attribute: 'grid' } } }, '"grid", which is taken'],
      [{ settings: { distance: { default: 0, attribute: 'magnet-radius' } } }, 'which is taken'],
    ];
    for (const [more, message] of refusals)
      expect(() => define('refused', more)).to.throw(TypeError, message);
    expect('refusedDistance' in PixelBlocks.prototype).to.be.false;
  });

  it('may come later in a page than the tag, with no warning', async () => {
    const definition = JSON.stringify({ name: 'shift', kind: 'leaving', settings: settings(), shader });
    const { element } =
      await openPage(`${SCRIPT}<pixel-blocks src="photo.jpg" grid="8" effect="shift typo"></pixel-blocks>
      <script>customElements.get('pixel-blocks').defineEffect(${definition})</script>`);
    await until(() => warnings.length);
    expect(element.effect).to.equal('shift');
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.include('ignores "typo"');
  });
});
