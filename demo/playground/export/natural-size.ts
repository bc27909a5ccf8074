// The sizes of pictures and videos, which a snippet states so that its page has room for them from the start.
import type { Size } from '../../../src/util/geometry.js';
import { guessKind, isMarkedSlide, type SceneSource } from '../../scene/scene.js';

const sizes = new Map<string, Size>();

/** It is known once `measure` has found it. */
export function naturalSizeOf({ url }: SceneSource): Size | undefined {
  return sizes.get(url);
}

async function imageSizeOf(src: string): Promise<Size> {
  const image = new Image();
  await new Promise((resolve) => Object.assign(image, { onload: resolve, onerror: resolve, src }));
  return { width: image.naturalWidth, height: image.naturalHeight };
}

async function videoSizeOf(src: string): Promise<Size> {
  const video = document.createElement('video');
  await new Promise((resolve) =>
    Object.assign(video, { onloadedmetadata: resolve, onerror: resolve, preload: 'metadata', src }),
  );
  return { width: video.videoWidth, height: video.videoHeight };
}

/** An address without an extension is tried as a picture. */
export async function measure(source: SceneSource): Promise<void> {
  if (isMarkedSlide(source) || sizes.has(source.url)) return;
  const size = await (guessKind(source) === 'video' ? videoSizeOf : imageSizeOf)(source.url);
  if (size.width && size.height) sizes.set(source.url, size);
}
