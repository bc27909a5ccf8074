import { expect } from '@open-wc/testing';
import { onBothBackends, warningsOf } from '../support/element.js';
import { clamp01, plus, probe, random } from '../support/probe.js';
import { override, watch } from '../support/spy.js';

const dot = (a, b) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);
const shifted = (point, share) => point.map((value) => value + dot(point, [share, share, share]));

function simplex(at, salt) {
  const corner = shifted(at, 1 / 3).map(Math.floor);
  const inside = plus(at, shifted(corner, -1 / 6), -1);
  let sum = 0;
  for (const axis of [...[0, 1, 2].sort((a, b) => inside[b] - inside[a]), 3]) {
    const away = plus(at, shifted(corner, -1 / 6), -1);
    const gradient = random(
      dot(
        corner.map((value) => value & 63),
        [1, 64, 4096],
      ),
      salt,
    ).map((value) => 2 * value - 1);
    sum += Math.max(0.5 - dot(away, away), 0) ** 4 * dot(away, gradient);
    if (axis < 3) corner[axis]++;
  }
  return 90 * sum;
}

function voxel(index, size, scale, time) {
  const [x, y, z] = [1, size, size * size].map(
    (stride) => (((Math.floor(index / stride) % size) / (size - 1) - 0.5) * 1.25) / scale,
  );
  const heading = 0.6 + 4 * simplex([x, y, time], 2);
  const rise = 0.3 + simplex([x, z, time], 3);
  const gust = clamp01(0.58 + 0.9 * simplex([1.1 * y + 0.37, 1.1 * x + 0.37, time], 4));
  return [
    Math.cos(heading) * Math.cos(rise),
    Math.sin(heading) * Math.cos(rise),
    Math.sin(rise),
    0.04 + 0.96 * gust ** 3,
  ];
}

/** The element reads nothing back, so the test finds the field's texture by its shape, and reads it itself. */
const READERS = {
  webgpu(size) {
    let device, texture;
    override(
      GPUDevice.prototype,
      'createTexture',
      (original) =>
        function (descriptor) {
          if (`${descriptor.size}` !== `${size},${size * size}`) return original.call(this, descriptor);
          [device, texture] = [
            this,
            original.call(this, { ...descriptor, usage: descriptor.usage | GPUTextureUsage.COPY_SRC }),
          ];
          return texture;
        },
    );
    return async () => {
      const buffer = device.createBuffer({
        size: 512 * size * size,
        usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
      });
      const encoder = device.createCommandEncoder();
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 512 }, [size, size * size]);
      device.queue.submit([encoder.finish()]);
      await buffer.mapAsync(GPUMapMode.READ);
      return new Float32Array(buffer.getMappedRange()).filter((_, at) => at % 128 < size * 4);
    };
  },
  webgl2(size) {
    let gl, texture;
    watch(WebGL2RenderingContext.prototype, 'texStorage2D', (context, _, ...parts) => {
      if (parts[3] === size && parts[4] === size * size)
        [gl, texture] = [context, context.getParameter(context.TEXTURE_BINDING_2D)];
    });
    return async () => {
      const words = new Uint32Array(size ** 3 * 4);
      gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
      gl.readPixels(0, 0, size, size * size, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words);
      return new Float32Array(words.buffer);
    };
  },
};

const fieldOf = (size, voxelAt) => ({
  size,
  data: new Float32Array(Array.from({ length: size ** 3 }, (_, at) => voxelAt(at)).flat()),
});

onBothBackends('flow', (backend) => {
  for (const size of [8, 16, 20]) {
    it(`fills a field of ${size} a side from simplex noise`, async () => {
      const read = READERS[backend](size);
      const { element } = await probe(1, 1, {
        effect: 'flow',
        'flow-resolution': size,
        'flow-scale': 0.6,
        'flow-speed': 2,
      });
      await element.advance(0.2);
      const field = await read();
      let [worst, worstLength] = [0, 0];
      for (let index = 0; index < size ** 3; index++) {
        const found = [...field.subarray(index * 4, index * 4 + 4)];
        worst = Math.max(worst, ...plus(found, voxel(index, size, 0.6, 0.4), -1).map(Math.abs));
        worstLength = Math.max(worstLength, Math.abs(Math.hypot(...found.slice(0, 3)) - 1));
      }
      expect(worst).to.be.below(0.005);
      expect(worstLength).to.be.below(0.002);
    });
  }

  it('moves a block along a uniform field', async () => {
    const { element, home, dice, expectAt } = await probe(30, 30, {
      effect: 'flow',
      'flow-strength': 0.2,
      'flow-return': 0.5,
    });
    element.field = fieldOf(3, () => [0.6, -0.8, 0, 0.5]);
    await element.advance(1.5);
    await expectAt(plus(home, [0.6, -0.8, 0], 0.5 * 0.2 * (1 + 0.5 * (2.4 * dice[3] ** 2 - 0.5))));
  });

  it('reads a field x fastest, with y up, between its voxels', async () => {
    const { element, home, dice, expectAt } = await probe(10, 10, {
      effect: 'flow',
      'flow-strength': 0.2,
      'flow-return': 0.5,
    });
    // Rightward, with a power that rises from nothing at the bottom.
    element.field = fieldOf(2, (at) => [1, 0, 0, (at >> 1) & 1]);
    await element.advance(1.5);
    const power = home[1] / 1.25 + 0.5;
    await expectAt(plus(home, [1, 0, 0], power * 0.2 * (1 + power * (2.4 * dice[3] ** 2 - 0.5))));
  });

  it('ignores a field of the wrong length, and says why', async () => {
    const { element } = await probe(1, 1, { effect: 'flow' });
    const [warning] = await warningsOf(() => (element.field = { size: 4, data: new Float32Array(10) }));
    expect(warning).to.contain('four numbers');
    expect(element.field).to.be.null;
  });
});
