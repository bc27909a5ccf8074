// Loaded on demand, as the encoder is larger than the rest of the playground.
import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  WebMOutputFormat,
} from 'mediabunny';
import { createContext } from '../../src/util/canvas.js';
import type { Scene } from '../scene/scene.js';
import { Take } from './take.js';

export interface VideoOptions {
  seconds: number;
  /** Frames a second. */
  rate: number;
  /** A CSS colour, as the video has no transparency. */
  background: string;
  signal: AbortSignal;
  onProgress: (share: number) => void;
}

/** Thousands of small moving blocks are about the hardest thing to compress. */
const QUALITY = new Quality('very-high');

async function encode(take: Take, { seconds, rate, background, onProgress }: VideoOptions): Promise<Blob> {
  const first = await take.frameAt(0);
  // H.264 takes even sizes only.
  const [width, height] = [first.width, first.height].map((side) => side + (side % 2));
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], { width, height, quality: QUALITY });
  if (!codec) {
    throw new Error(
      isSecureContext
        ? `This browser can't encode a video of ${width} × ${height} pixels. Try a smaller width.`
        : 'Browsers encode video only on https pages and on localhost.',
    );
  }
  const context = Object.assign(createContext(width, height), { fillStyle: background });
  const format = codec === 'avc' ? new Mp4OutputFormat() : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const track = new CanvasSource(context.canvas, { codec, quality: QUALITY });
  output.addVideoTrack(track, { frameRate: rate });
  try {
    await output.start();
    const frames = Math.round(seconds * rate);
    for (let frame = 0; frame < frames; frame++) {
      const picture = frame ? await take.frameAt(frame / rate) : first;
      context.fillRect(0, 0, width, height);
      context.drawImage(picture, 0, 0, width, height);
      picture.close();
      await track.add(frame / rate, 1 / rate);
      onProgress((frame + 1) / frames);
    }
  } catch (error) {
    await output.cancel();
    throw error;
  }
  await output.finalize();
  return new Blob([output.target.buffer!], { type: format.mimeType });
}

export async function renderVideo(scene: Scene, options: VideoOptions): Promise<Blob> {
  const done = new AbortController();
  const take = new Take(AbortSignal.any([options.signal, done.signal]));
  try {
    await take.open(scene);
    const video = await encode(take, options);
    options.signal.throwIfAborted();
    return video;
  } finally {
    done.abort();
  }
}
