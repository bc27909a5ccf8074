// Decodes and scales large pictures in a worker. Drawn from an <img>, they would be decoded on the page's thread.
// The page has one such worker, which holds one picture at a time: 12 megapixels take 48 MB once they are decoded.
import { displayColorSpace } from '../util/color-space.js';
import type { Size } from '../util/geometry.js';
import { IdleTimer } from '../util/idle-timer.js';

/** The worker ends, and so frees its last picture, this long after its last job. */
const IDLE_MS = 500;
/** It is small enough to go as text, which needs no file beside the script. */
const WORKER = `let whole;
onmessage = async ({ data: { picture, width, height, colorSpace } }) => {
  try {
    if (picture) {
      whole?.close();
      whole = undefined;
      whole = picture instanceof Blob ? await createImageBitmap(picture) : picture;
    }
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true, colorSpace });
    context.imageSmoothingQuality = 'medium';
    context.drawImage(whole, 0, 0, width, height);
    const bitmap = context.canvas.transferToImageBitmap();
    postMessage(bitmap, [bitmap]);
  } catch {
    postMessage(null);
  }
};`;

/** Gives a picture's file, or its decoded pixels, which the worker then takes over. */
export type LargePicture = () => Promise<Blob | ImageBitmap>;

/** A page whose policy forbids the worker is sent a report for each attempt, so there is only one. */
let isForbidden = false;
let workerUrl: string | undefined;
let worker: Worker | undefined;
/** The picture that the worker holds. */
let heldPicture: LargePicture | undefined;
let lastJob: Promise<unknown> | undefined;
let idleTimer: IdleTimer | undefined;

/** Gives nothing if the page allows no worker, if the picture can't be decoded, or if the signal aborts before its turn. */
export function scaleInWorker(
  picture: LargePicture,
  size: Size,
  signal?: AbortSignal,
): Promise<ImageBitmap | undefined> {
  const run = async (): Promise<ImageBitmap | undefined> =>
    isForbidden || signal?.aborted ? undefined : scale(picture, size);
  const job = lastJob ? lastJob.then(run) : run();
  // The queue must not keep the bitmap alive.
  lastJob = job.then(() => {});
  return job;
}

async function scale(picture: LargePicture, { width, height }: Size): Promise<ImageBitmap | undefined> {
  (idleTimer ??= new IdleTimer(IDLE_MS, endWorker)).stop();
  try {
    workerUrl ??= URL.createObjectURL(new Blob([WORKER], { type: 'text/javascript' }));
    const running = (worker ??= new Worker(workerUrl));
    return await new Promise((resolve, reject) => {
      running.onmessage = ({ data }) => resolve(data ?? undefined);
      running.onerror = reject;
      const send = (data?: Blob | ImageBitmap): void => {
        const message = { picture: data, width, height, colorSpace: displayColorSpace() };
        running.postMessage(message, data instanceof ImageBitmap ? [data] : []);
        heldPicture = picture;
      };
      if (picture === heldPicture) send();
      else
        picture()
          .then(send)
          .catch(() => resolve(undefined));
    });
  } catch {
    isForbidden = true;
  } finally {
    idleTimer.restart();
  }
}

function endWorker(): void {
  worker?.terminate();
  worker = heldPicture = undefined;
}
