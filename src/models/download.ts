import { GLB_BUFFER, type JSONDocument } from '@gltf-transform/core';
import { Failure } from '../util/failure.js';
import { impostorHint } from '../util/impostor.js';
import { timeSlices } from '../util/slices.js';

const MAX_BYTES = 100_000_000;
const HEADER_BYTES = 12;
const CHUNK_HEADER_BYTES = 8;

/** Reads a .glb and splits it into its JSON and its data. Stops at the first sign that it can't be used. */
export async function download(response: Response, signal: AbortSignal): Promise<JSONDocument> {
  const reader = (response.body ?? new Blob().stream()).getReader();
  const stop = (): void => void reader.cancel().catch(() => {});
  signal.addEventListener('abort', stop);
  try {
    signal.throwIfAborted();
    if (!response.ok) {
      throw new Failure('load', `The server answered ${response.status} for the model. Check its address.`);
    }
    checkSize(Number(response.headers.get('Content-Length')));
    return split(await readFile(reader, signal));
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
  }
}

async function readFile(
  reader: ReadableStreamDefaultReader<Uint8Array>,
  signal: AbortSignal,
): Promise<Uint8Array<ArrayBuffer>> {
  const slice = timeSlices(signal);
  let unread: Uint8Array = new Uint8Array();
  /** Returns how far `target` is filled: short of its end only if the file ends first. */
  const fill = async (target: Uint8Array, filled: number): Promise<number> => {
    while (filled < target.length) {
      if (!unread.length) {
        const { done, value } = await reader.read().catch(() => {
          throw new Failure('load', "The model's download broke off. Check the connection and the server.");
        });
        await slice();
        if (done) break;
        unread = value;
      }
      const piece = unread.subarray(0, target.length - filled);
      target.set(piece, filled);
      filled += piece.length;
      unread = unread.subarray(piece.length);
    }
    return filled;
  };

  const header = new Uint8Array(HEADER_BYTES);
  const file = new Uint8Array(statedLength(header.subarray(0, await fill(header, 0))));
  const received = await fill(file, HEADER_BYTES);
  if (received < file.length) throw cutShort(`${received} of ${file.length} bytes`);
  return file;
}

function statedLength(header: Uint8Array): number {
  if (!header.length) throw new Failure('load', "The model's file is empty. Upload it again.");
  const text = new TextDecoder().decode(header);
  if (!text.startsWith('glTF')) {
    const hint = impostorHint(text) ?? 'export it as glTF Binary.';
    throw new Failure('unsupported', `The model is not a .glb file: ${hint}`);
  }
  if (header.length < HEADER_BYTES) throw cutShort(`${header.length} bytes`);
  const [, version, length] = new Uint32Array(header.buffer);
  if (version !== 2) throw new Failure('unsupported', `The model is glTF ${version}. Export it as glTF 2.0.`);
  checkSize(length);
  return length;
}

function checkSize(bytes: number): void {
  if (bytes > MAX_BYTES) {
    throw new Failure(
      'limit',
      `The model is ${Math.ceil(bytes / 1e6)} MB, over the limit of ${MAX_BYTES / 1e6} MB. ` +
        'Simplify its meshes or shrink its textures.',
    );
  }
}

function cutShort(received: string): Failure {
  return new Failure('load', `The model's file is cut short (${received}). Upload it again.`);
}

function split(file: Uint8Array<ArrayBuffer>): JSONDocument {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let end = HEADER_BYTES;
  while (chunks.length < 2 && end + CHUNK_HEADER_BYTES <= file.length) {
    const start = end + CHUNK_HEADER_BYTES;
    end = start + new DataView(file.buffer).getUint32(end, true);
    if (end > file.length) throw cutShort(`${file.length} of ${end} bytes`);
    chunks.push(file.subarray(start, end));
  }
  const text = new TextDecoder()
    .decode(chunks[0])
    // The reader knows this extension by its older name only; one decoder serves both.
    .replaceAll('"KHR_meshopt_compression"', '"EXT_meshopt_compression"')
    // Some exporters pad with zeros in place of spaces.
    .replaceAll('\0', '');
  return { json: JSON.parse(text), resources: chunks[1] ? { [GLB_BUFFER]: chunks[1] } : {} };
}
