// Loaded on demand, as the encoder is larger than the rest of the playground.
import {
  BufferTarget,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from 'mediabunny';
import type { Encoder, Take } from './take.js';

/** Thousands of small moving blocks are about the hardest thing to compress. */
const QUALITY = new Quality('very-high');

function whyNoVideo(width: number, height: number): string {
  if (!isSecureContext)
    return 'Browsers encode video only on https pages and on localhost. A GIF works anywhere.';
  if (!('VideoEncoder' in window)) return 'This browser has no video encoder. A GIF works anywhere.';
  return `This browser can't encode a video of ${width} × ${height} pixels. Try a smaller size.`;
}

export async function createEncoder({ frame: { width, height }, rate, signal }: Take): Promise<Encoder> {
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], { width, height, quality: QUALITY });
  if (!codec) throw new Error(whyNoVideo(width, height));
  const format = codec === 'avc' ? new Mp4OutputFormat() : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const track = new VideoSampleSource({ codec, quality: QUALITY });
  output.addVideoTrack(track, { frameRate: rate });
  await output.start();
  signal.addEventListener('abort', () => output.state === 'started' && output.cancel());
  let count = 0;
  return {
    async add(picture) {
      const sample = new VideoSample(picture, { timestamp: count++ / rate, duration: 1 / rate });
      await track.add(sample).finally(() => sample.close());
    },
    async finish() {
      await output.finalize();
      return new Blob([output.target.buffer!], { type: format.mimeType });
    },
  };
}
