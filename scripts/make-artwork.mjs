// Generates the demo's models and video, and the compressed models that the tests read.
import { mkdir, writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { Document, NodeIO } from '@gltf-transform/core';
import {
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMeshQuantization,
} from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import puppeteer from 'puppeteer-core';
import * as three from 'three';
import { chromiumOptions } from './chromium.mjs';

const ART = new URL('../demo/public/art/', import.meta.url);
const TEST_FILES = new URL('../test/models/files/', import.meta.url);
const TURN = 2 * Math.PI;
const [RED, CREAM, YELLOW, ORANGE] = ['#f5284f', '#ffe9c7', '#ffc61f', '#ff7a1a'];
const [BLUE, SKY, VIOLET] = ['#2f6bff', '#35d6f5', '#6a3df5'];

/** Pieces are `[geometry, colour]`, within -1 to 1: positions are stored as 16-bit fractions. */
function modelOf(pieces) {
  const document = new Document();
  document.createExtension(KHRMeshQuantization).setRequired(true);
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor('', buffer).setType(type).setArray(array);
  const quantized = (Type, { array }) => {
    const largest = 2 ** (8 * Type.BYTES_PER_ELEMENT - 1) - 1;
    const values = Type.from(array, (value) => Math.round(value * largest));
    return accessor('VEC3', values).setNormalized(true);
  };
  const mesh = document.createMesh();
  for (const [{ attributes, index }, color] of pieces) {
    const material = document.createMaterial().setMetallicFactor(0);
    const primitive = document
      .createPrimitive()
      .setAttribute('POSITION', quantized(Int16Array, attributes.position))
      .setAttribute('NORMAL', quantized(Int8Array, attributes.normal))
      .setMaterial(material.setBaseColorFactor([...new three.Color(color), 1]));
    mesh.addPrimitive(index ? primitive.setIndices(accessor('SCALAR', index.array)) : primitive);
  }
  const scene = document.createScene().addChild(document.createNode().setMesh(mesh));
  document.getRoot().setDefaultScene(scene);
  return document;
}

/** Vertices are spread evenly, so that `sampling="vertices"` shows the whole shape. */
function lathe(radiusAt, bottom, top, segments) {
  const rows = Math.ceil((top - bottom) / 0.024);
  const heights = Array.from({ length: rows + 1 }, (_, row) => bottom + ((top - bottom) * row) / rows);
  const outline = heights.map((y) => new three.Vector2(Math.max(radiusAt(y), 0), y));
  const geometry = new three.LatheGeometry(outline, segments);
  geometry.normalizeNormals();
  return geometry;
}

/** A long ellipsoid, swept outward and down from the hull. */
function fin() {
  const geometry = new three.SphereGeometry(1, 20, 24);
  const { position } = geometry.attributes;
  for (let vertex = 0; vertex < position.count; vertex++) {
    const [x, y, z] = new three.Vector3().fromBufferAttribute(position, vertex);
    const drop = (1 - y) / 2;
    const reach = 0.24 + 0.28 * Math.sin(drop * 1.9) + x * 0.15 * (1 - 0.6 * drop);
    position.setXYZ(vertex, reach, -0.4 + 0.37 * y, z * 0.035);
  }
  geometry.computeVertexNormals();
  return geometry;
}

function rocket() {
  const hull = (y) => 0.33 * (1 - ((y - 0.12) / 0.86) ** 2) ** 0.85 || 0;
  const flame = (y) => 0.16 * Math.sin(((y + 0.99) / 0.42) ** 1.5 * 2.3);
  const ring = (y, thickness) =>
    new three.TorusGeometry(hull(y), thickness, 6, 56).rotateX(TURN / 4).translate(0, y, 0);
  const pieces = [
    [lathe(hull, 0.56, 0.98, 48), RED],
    [ring(0.56, 0.018), YELLOW],
    [lathe(hull, -0.08, 0.56, 64), CREAM],
    [lathe(hull, -0.16, -0.08, 64), SKY],
    [lathe(hull, -0.45, -0.16, 64), BLUE],
    [ring(-0.45, 0.022), YELLOW],
    [new three.CircleGeometry(hull(-0.45), 40).rotateX(TURN / 4).translate(0, -0.45, 0), VIOLET],
    [lathe((y) => 0.13 - (y + 0.45) * 0.4, -0.57, -0.45, 40), VIOLET],
    [lathe(flame, -0.7, -0.57, 32), YELLOW],
    [lathe(flame, -0.84, -0.7, 28), ORANGE],
    [lathe(flame, -0.99, -0.84, 16), RED],
  ];
  for (const angle of [0, TURN / 2]) {
    const onHull = (geometry) => geometry.translate(0, 0.25, hull(0.25) - 0.012).rotateY(angle);
    const glass = new three.SphereGeometry(0.125, 24, 7, 0, TURN, 0, TURN / 4);
    pieces.push([onHull(new three.TorusGeometry(0.135, 0.032, 8, 36)), BLUE]);
    pieces.push([onHull(glass.rotateX(TURN / 4).scale(1, 1, 0.45)), SKY]);
  }
  for (let side = 0; side < 4; side++) pieces.push([fin().rotateY(((side + 0.5) * TURN) / 4), RED]);
  const document = modelOf(pieces);
  document
    .getRoot()
    .listNodes()[0]
    .setRotation([0, 0, Math.sin(-0.2), Math.cos(-0.2)]);
  return document;
}

/** A cut stone of 30 triangles, its table toward the viewer. */
function gem() {
  const ring = (radius, z, offset) => (corner) =>
    new three.Vector3(radius, 0, z).applyEuler(new three.Euler(0, 0, ((corner + offset) * TURN) / 8));
  const [table, girdle, tip] = [ring(0.55, 0.6, 0), ring(1, 0.2, 0.5), new three.Vector3(0, 0, -0.9)];
  const corners = [];
  for (let side = 0; side < 8; side++) {
    if (side < 6) corners.push(table(0), table(side + 1), table(side + 2));
    corners.push(table(side), girdle(side), table(side + 1));
    corners.push(table(side + 1), girdle(side), girdle(side + 1));
    corners.push(girdle(side), tip, girdle(side + 1));
  }
  const geometry = new three.BufferGeometry().setFromPoints(corners);
  geometry.computeVertexNormals();
  return modelOf([[geometry, '#fff']]);
}

/** Red above, blue below. */
function ball() {
  const half = (start) => new three.SphereGeometry(1, 24, 8, 0, TURN, start, TURN / 4);
  return modelOf([
    [half(0), '#f00'],
    [half(TURN / 4), '#00f'],
  ]);
}

function compressed(document, Compression) {
  document.createExtension(Compression).setRequired(true);
  return document;
}

/** Runs in the page: a sun over rolling hills. Every motion has a whole number of cycles, so it loops. */
async function encodeLoop(codec) {
  const { BufferTarget, CanvasSource, Mp4OutputFormat, Output, WebMOutputFormat } = globalThis.Mediabunny;
  const [width, height, frames, rate, turn] = [480, 270, 120, 30, 2 * Math.PI];
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext('2d', { alpha: false, willReadFrequently: true });
  const fill = (style, trace) => {
    pen.fillStyle = style;
    pen.beginPath();
    trace();
    pen.fill();
  };
  const fade = (top, bottom, colors) => {
    const gradient = pen.createLinearGradient(0, top, 0, bottom);
    colors.forEach((color, stop) => gradient.addColorStop(stop / (colors.length - 1), color));
    return gradient;
  };
  const format = codec === 'avc' ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, bitrate: 300_000, keyFrameInterval: 4 });
  output.addVideoTrack(source, { frameRate: rate });
  await output.start();
  for (let frame = 0; frame < frames; frame++) {
    const phase = (frame / frames) * turn;
    const sunY = 112 + 12 * Math.sin(phase);
    fill(fade(0, 190, ['#5a2df0', '#ff2e7e', '#ff9a1f']), () => pen.rect(0, 0, width, height));
    for (let ray = 0; ray < 12; ray++) {
      const angle = (ray * turn + 2 * phase) / 12;
      fill('#ffd93d48', () => {
        pen.moveTo(width / 2, sunY);
        pen.arc(width / 2, sunY, width, angle, angle + turn / 24);
      });
    }
    fill(fade(sunY - 62, sunY + 62, ['#fff7b0', '#ffc61f']), () => pen.arc(width / 2, sunY, 62, 0, turn));
    ['#22d3ee', '#2198f1', '#3d55f5', '#2a1a9e'].forEach((color, layer) => {
      fill(color, () => {
        pen.moveTo(0, height);
        for (let x = 0; x <= width; x += 4) {
          const swell = Math.sin(x / (34 + 10 * layer) + 2 * layer + phase * (layer % 2 ? -1 : 2));
          pen.lineTo(x, 168 + 26 * layer + (8 + 2 * layer) * swell);
        }
        pen.lineTo(width, height);
      });
    });
    await source.add(frame / rate, 1 / rate);
  }
  await output.finalize();
  return [...new Uint8Array(output.target.buffer)];
}

async function video(codec) {
  const browser = await puppeteer.launch(chromiumOptions());
  try {
    const page = await browser.newPage();
    // The encoder needs a secure context, which a file has and a blank page lacks.
    await page.goto(new URL('CREDITS.md', ART).href);
    const library = new URL('../node_modules/mediabunny/dist/bundles/mediabunny.cjs', import.meta.url);
    await page.addScriptTag({ path: fileURLToPath(library) });
    return Uint8Array.from(await page.evaluate(encodeLoop, codec));
  } finally {
    await browser.close();
  }
}

await MeshoptEncoder.ready;
const io = new NodeIO()
  .registerExtensions([KHRMeshQuantization, EXTMeshoptCompression, KHRDracoMeshCompression])
  .registerDependencies({
    'meshopt.encoder': MeshoptEncoder,
    'draco3d.encoder': await draco.createEncoderModule(),
  });
const save = async (folder, name, document) =>
  writeFile(new URL(name, folder), await io.writeBinary(document));

await mkdir(TEST_FILES, { recursive: true });
await save(ART, 'model.glb', rocket());
await save(ART, 'gem.glb', gem());
await save(TEST_FILES, 'ball-meshopt.glb', compressed(ball(), EXTMeshoptCompression));
await save(TEST_FILES, 'ball-draco.glb', compressed(ball(), KHRDracoMeshCompression));
await writeFile(new URL('video.webm', ART), await video('vp9'));
await writeFile(new URL('video.mp4', ART), await video('avc'));
