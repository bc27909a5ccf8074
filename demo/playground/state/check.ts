// Tries a source out of sight, so that a bad one never takes the place of a good one.
import type { FailureDetail } from 'pixel-blocks';
import type { SceneSource } from '../../scene/scene.js';
import { offstage } from '../offstage.js';

/** These are the device's fault and not the source's. */
const DEVICE_CODES = ['no-gpu', 'device-lost', 'draw'];

/** The element speaks to one who has put a file on a server. Our visitor has just picked one. */
async function explain({ url, file }: SceneSource, { code, message }: FailureDetail): Promise<string> {
  if (!file) return message;
  const name = `"${file.name}"`;
  const start = await file.slice(0, 4).text();
  if (!start) return `${name} is empty.`;
  if (start === 'glTF' || code === 'limit')
    return message.replace(url, () => file.name).replace('Upload it again', 'Export it again');
  if (/\.gltf$/i.test(file.name))
    return `${name} is damaged, or needs other files, which can't come with it. Export it as glTF Binary (.glb).`;
  return /^(image|video)\//.test(file.type)
    ? `${name} is damaged, or in a format that this browser can't show. Export it as JPEG, PNG or MP4.`
    : `${name} is not a picture, a video or a glTF model.`;
}

/** Resolves with why the source can't be used, if it can't. */
export async function problemWith(source: SceneSource): Promise<string | undefined> {
  const failure = await offstage(async (element) => {
    let detail: FailureDetail | undefined;
    for (const type of ['error', 'fallback'] as const)
      element.addEventListener(type, (event) => (detail = event.detail));
    Object.assign(element, { src: source.url, effect: 'none', grid: 8, width: 64 });
    // The event comes a moment after the promise.
    if (!(await element.ready)) await new Promise((resolve) => setTimeout(resolve));
    return detail;
  });
  if (failure && !DEVICE_CODES.includes(failure.code)) return explain(source, failure);
}
