// Responses of any kind from the test server, and whole pages in frames. Its half is runner/responses.mjs.
import { afterThisTest, failOnUncaught, html, once, warnings } from './browser.js';

export const SCRIPT = '<script src="/dist/pixel-blocks.js"></script>';

/** The same server under its other name. */
const OTHER_ORIGIN = `http://${location.hostname === 'localhost' ? '127.0.0.1' : 'localhost'}:${location.port}`;

interface Options {
  type?: string;
  status?: number;
  headers?: Record<string, string>;
  isCrossOrigin?: boolean;
  cors?: 'anonymous' | 'credentials';
  /** It answers 403 to a request with a referrer, as a host that prevents hotlinking does. */
  forbidsReferrer?: boolean;
  /** The answer waits for `release`. */
  isGated?: boolean;
  /** It answers 503 until `release`. */
  isDown?: boolean;
  /** So many bytes come at once, and the rest wait for `release`. */
  pausesAt?: number;
  /** The connection is cut where the answer pauses. */
  isCut?: boolean;
  /** What the URL's path ends in, as `.glb`. */
  extension?: string;
}

/** A URL that gives this text, or what this `data:` URL holds. */
export function served(content: string, { isCrossOrigin, extension = '', ...options }: Options = {}) {
  const [, type = 'text/plain', body = btoa(String.fromCharCode(...new TextEncoder().encode(content)))] =
    /^data:(.*?);base64,(.*)$/.exec(content) ?? [];
  const query = encodeURIComponent(JSON.stringify({ type, body, ...options }));
  const url = `${isCrossOrigin ? OTHER_ORIGIN : location.origin}/served/${crypto.randomUUID()}${extension && `/file${extension}`}?as=${query}`;
  // A request that waits would hold one of the browser's six connections.
  if (options.isGated || options.pausesAt) afterThisTest(() => release(url));
  return url;
}

/** As `served`, for the bytes and the type of a file. */
export async function servedFile(file: Blob, options: Options = {}) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return served(`data:${file.type};base64,${btoa(String.fromCharCode(...bytes))}`, options);
}

export const fileAt = async (url: string) => (await fetch(url)).blob();

/** The URL of a copy of the project, in which files with this word in their name answer 503 until `release`. */
export const rootWithOutage = (word: string) => `${location.origin}/outage/${crypto.randomUUID()}/${word}`;

/** As `rootWithOutage`, but a plain request for such a file gets no answer at all until `release`. */
export function rootWithStall(word: string) {
  const root = `${location.origin}/stall/${crypto.randomUUID()}/${word}`;
  afterThisTest(() => release(root));
  return root;
}

const idOf = (url: string) => new URL(url).pathname.split('/')[2];
export const release = (url: string) => fetch(`/open-gate/${idOf(url)}`);
export const requestsFor = async (url: string) => (await fetch(`/requests/${idOf(url)}`)).json();

const preparations = new Map<Window, (page: Window) => void>();
Object.assign(window, {
  preparePage(page: Window & typeof globalThis) {
    failOnUncaught(page);
    page.console.warn = (message) => void warnings.push(`${message}`);
    preparations.get(page)?.(page);
  },
});

/** A page of its own in a frame. `prepare` runs in it before any of its markup. */
export function startPage(markup: string, { prepare = (() => {}) as (page) => void, headers = {} } = {}) {
  const first = served('parent.preparePage(window)', { type: 'text/javascript' });
  const url = served(`<!doctype html><script src="${first}"></script>${markup}`, {
    type: 'text/html; charset=utf-8',
    headers,
  });
  const frame = html(`<iframe src="${url}" style="width:400px;height:300px;border:0"></iframe>`).firstChild;
  const page = frame.contentWindow;
  preparations.set(page, prepare);
  return { frame, page, loaded: once(frame, 'load') };
}

export async function openPage(...parameters: Parameters<typeof startPage>) {
  const { frame, page, loaded } = startPage(...parameters);
  await loaded;
  const marked = page.document.querySelector('img[data-pixel-blocks]');
  const element = marked
    ? page.customElements.get('pixel-blocks')?.for(marked)
    : page.document.querySelector('pixel-blocks');
  return { frame, page, element };
}
