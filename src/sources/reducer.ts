// Decodes and scales a large picture in a worker. Drawn from an <img>, it would be decoded on the page's thread.
import { IdleTimer } from '../util/idle-timer.js';

/** The worker keeps the decoded picture for this long after it was last asked. */
const KEEP_MS = 2000;
/** It is small enough to go as text, which needs no file beside the script. */
const WORKER = `let decoding;
onmessage = async ({ data: { file, width, height }, ports: [reply] }) => {
  try {
    const whole = await (decoding ??= createImageBitmap(file));
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    context.imageSmoothingQuality = 'medium';
    context.drawImage(whole, 0, 0, width, height);
    const bitmap = context.canvas.transferToImageBitmap();
    reply.postMessage(bitmap, [bitmap]);
  } catch {
    reply.postMessage(null);
  }
};`;

/** Each refusal sends the site a report, so one will do. */
let isRefused = false;
let workerUrl: string | undefined;

export class Reducer {
  readonly #file: Blob;
  #worker?: Worker;
  #waiting = 0;
  readonly #idleTimer = new IdleTimer(KEEP_MS, () => this.#end());

  constructor(file: Blob) {
    this.#file = file;
  }

  /** Gives nothing where the page allows no worker, or the file is no whole bitmap. */
  async scaled(width: number, height: number): Promise<ImageBitmap | undefined> {
    if (isRefused) return;
    const { port1, port2 } = new MessageChannel();
    this.#idleTimer.stop();
    this.#waiting++;
    try {
      workerUrl ??= URL.createObjectURL(new Blob([WORKER], { type: 'text/javascript' }));
      const worker = (this.#worker ??= new Worker(workerUrl));
      return await new Promise((resolve, reject) => {
        port1.onmessage = ({ data }) => resolve(data ?? undefined);
        worker.addEventListener('error', reject);
        worker.postMessage({ file: this.#file, width, height }, [port2]);
      });
    } catch {
      isRefused = true;
    } finally {
      port1.close();
      if (!--this.#waiting) this.#idleTimer.restart();
    }
  }

  #end(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
