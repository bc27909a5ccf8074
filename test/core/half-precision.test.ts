// Older Adreno drivers keep the members of a fragment shader's structs in 16 bits, even if they are `highp`.
import { expect } from '@open-wc/testing';
import { mount } from '../support/element.js';
import { confetti } from '../support/pictures.js';
import { difference, frameOf } from '../support/pixels.js';
import { held, override } from '../support/spy.js';
import { until } from '../support/browser.js';

const ROUNDING = `float rounded(float x){return unpackHalf2x16(packHalf2x16(vec2(x))).x;}
vec2 rounded(vec2 v){return vec2(rounded(v.x),rounded(v.y));}
vec3 rounded(vec3 v){return vec3(rounded(v.xy),rounded(v.z));}
vec4 rounded(vec4 v){return vec4(rounded(v.xy),rounded(v.zw));}`;

/** Replaces each struct's constructor with a function that rounds its arguments. */
function withRoundedMembers(source: string) {
  let code = source;
  for (const [declaration, name, body] of source.matchAll(/struct (\w+) ?\{([^}]*)\};/g)) {
    if (body.includes('[')) continue;
    const types = [...body.matchAll(/(\w+) \w+;/g)].map(([, type]) => type);
    const parameters = types.map((type, at) => `${type} m${at}`);
    const values = types.map((type, at) => (/^(float|vec)/.test(type) ? `rounded(m${at})` : `m${at}`));
    code = code
      .replace(new RegExp(`\\b${name}\\(`, 'g'), `rounded${name}(`)
      .replace(declaration, `$&${name} rounded${name}(${parameters}){return ${name}(${values});}`);
  }
  return code.replace('const uint FEATURES', `${ROUNDING}$&`);
}

/** A wide photo at rest, as bevelled cubes and as points. Each pixel has a colour of its own, so any shift shows. */
async function frames() {
  await until(() => !held().includes('WebGL2RenderingContext'));
  const element = await mount({ src: confetti(1500, 12), width: 1500, effect: 'none', backend: 'webgl2' });
  const all = [await frameOf(element)];
  for (const grid of [125, 750]) {
    Object.assign(element, { grid, look: 'photo' });
    await element.ready;
    element.setOffsets(new Float32Array(grid * element.stats.rows * 3));
    all.push(await frameOf(element));
  }
  element.remove();
  return all;
}

it('draws the same on a driver that rounds the members of structs', async () => {
  const exact = await frames();
  let patched = 0;
  override(
    WebGL2RenderingContext.prototype,
    'shaderSource',
    (original) =>
      function (shader, source) {
        const isFragment = this.getShaderParameter(shader, this.SHADER_TYPE) === this.FRAGMENT_SHADER;
        if (isFragment) patched++;
        original.call(this, shader, isFragment ? withRoundedMembers(source) : source);
      },
  );
  const rounded = await frames();
  expect(patched).to.be.above(2);
  expect(rounded.map((frame, at) => difference(frame, exact[at]).changed.length)).to.eql([0, 0, 0]);
});
