// Reads where the bodies of `topple` are, from the texture that its shader draws them by. Pixels can't show those that
// lie behind others.

/** The solver's poses are the only texture of four integers that is this wide. */
const WIDTH = 512;
let latest;

const { createTexture } = window.GPUDevice?.prototype ?? {};
if (createTexture) {
  GPUDevice.prototype.createTexture = function (descriptor) {
    if (descriptor.format !== 'rgba32uint' || descriptor.size[0] !== WIDTH)
      return createTexture.call(this, descriptor);
    const texture = createTexture.call(this, {
      ...descriptor,
      usage: descriptor.usage | GPUTextureUsage.COPY_SRC,
    });
    latest = () => readOnWebGpu(this, texture);
    return texture;
  };
}

const { texStorage2D } = WebGL2RenderingContext.prototype;
WebGL2RenderingContext.prototype.texStorage2D = function (target, levels, format, width, height) {
  const texture = this.getParameter(this.TEXTURE_BINDING_2D);
  if (format === this.RGBA32UI && width === WIDTH) latest = () => readOnWebGl2(this, texture, height);
  return texStorage2D.call(this, target, levels, format, width, height);
};

async function readOnWebGpu(device, texture) {
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const [buffer, encoder] = [
    device.createBuffer({ size: WIDTH * texture.height * 16, usage }),
    device.createCommandEncoder(),
  ];
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: WIDTH * 16 }, [WIDTH, texture.height]);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(GPUMapMode.READ);
  const values = new Float32Array(buffer.getMappedRange().slice(0));
  buffer.destroy();
  return values;
}

function readOnWebGl2(gl, texture, height) {
  const [framebuffer, words] = [gl.createFramebuffer(), new Uint32Array(WIDTH * height * 4)];
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  gl.readPixels(0, 0, WIDTH, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words);
  gl.deleteFramebuffer(framebuffer);
  return new Float32Array(words.buffer);
}

/** The centres of the bodies that have let go and are not gone, in sides from the middle of the box, with y up. */
export async function centres() {
  const values = await latest();
  const all = Array.from({ length: values.length / 8 }, (_, id) => values.subarray(id * 8, id * 8 + 4));
  return all
    .filter(([, , , side]) => side > 0)
    .map(([x, y, z, side]) => ({ x: x / side, y: y / side, z, side }));
}

/** The least distance between two centres, in sides. */
export function leastDistance(bodies) {
  const side = Math.max(...bodies.slice(0, 2000).map((body) => body.side));
  const sorted = bodies.toSorted((a, b) => a.x - b.x);
  let least = Infinity;
  sorted.forEach((a, at) => {
    for (let b; (b = sorted[++at]) && b.x - a.x < 1.5;)
      least = Math.min(least, Math.hypot(a.x - b.x, a.y - b.y, (a.z - b.z) / side));
  });
  return least;
}
