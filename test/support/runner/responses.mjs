// Answers with whatever the query describes, so that a test can play any server. See ../served.ts.

const gates = new Map();
const requests = new Map();

function gateOf(name) {
  if (!gates.has(name)) {
    const gate = {};
    gate.opened = new Promise((resolve) => (gate.open = resolve)).then(() => (gate.isOpen = true));
    gates.set(name, gate);
  }
  return gates.get(name);
}

/** Sends the first bytes at once. The rest follow when the gate opens, unless the connection is to be cut. */
async function sendInTwoParts({ res: response }, bytes, { pausesAt, isCut }, gate) {
  await new Promise((sent) => response.write(bytes.subarray(0, pausesAt), sent));
  if (isCut) return response.socket?.end();
  await gate.opened;
  response.end(bytes.subarray(pausesAt));
}

async function serveAsDescribed(context, id) {
  const description = JSON.parse(context.query.as);
  const { body, type, status = 200, headers = {}, cors, isGated, isDown, pausesAt } = description;
  const request = {
    origin: context.get('origin'),
    referrer: context.get('referer'),
    destination: context.get('sec-fetch-dest'),
    isOpen: true,
  };
  requests.set(id, [...(requests.get(id) ?? []), request]);
  context.res.on('close', () => (request.isOpen = false));
  if (isGated) await gateOf(id).opened;

  if (isDown && !gateOf(id).isOpen) {
    context.status = 503;
    return;
  }

  if (description.forbidsReferrer && request.referrer) {
    context.status = 403;
    return;
  }

  const bytes = Buffer.from(body, 'base64');
  context.body = bytes;
  context.status = status;
  context.set({ 'content-type': type, ...headers });
  // As S3 does: only when asked, and without "Vary: Origin".
  if (cors && request.origin) context.set('access-control-allow-origin', request.origin);
  if (cors === 'credentials' && request.origin) context.set('access-control-allow-credentials', 'true');
  if (pausesAt === undefined) return;
  context.respond = false;
  await sendInTwoParts(context, bytes, description, gateOf(id));
}

/** Serves /outage/ID/WORD/PATH as /PATH, except that files with the word in their name fail until the gate opens. */
async function serveWithOutage(context, id, next) {
  const [word, ...path] = context.path.split('/').slice(3);
  if (path.at(-1).includes(word) && !gateOf(id).isOpen) {
    // A cached failure makes Chromium remember it, as Firefox does in any case.
    context.set('cache-control', 'max-age=3600');
    context.status = 503;
  } else {
    context.path = `/${path.join('/')}`;
    await next();
  }
}

/** As above, but the files get no answer until the gate opens, unless they are asked for with a query. */
async function serveWithStall(context, id, next) {
  const [word, ...path] = context.path.split('/').slice(3);
  if (path.at(-1).includes(word) && !context.querystring) await gateOf(id).opened;
  context.path = `/${path.join('/')}`;
  await next();
}

export async function responses(context, next) {
  const [, route, id] = context.path.split('/');
  if (route === 'open-gate') {
    gateOf(id).open();
    context.status = 204;
  } else if (route === 'requests') {
    context.body = requests.get(id) ?? [];
  } else if (route === 'served' && !context.query.as) {
    // What a page asks for beside itself.
    if (id === 'pixel-blocks') context.path = context.path.replace('/served/pixel-blocks', '/dist/web');
    else context.url = id.endsWith('.js') ? `/dist/${id}` : `/demo/public/art/${id}`;
    await next();
  } else if (route === 'served') {
    await serveAsDescribed(context, id);
  } else if (route === 'outage') {
    await serveWithOutage(context, id, next);
  } else if (route === 'stall') {
    await serveWithStall(context, id, next);
  } else if (route === 'cors') {
    // The project as a CDN serves it.
    context.path = context.path.slice('/cors'.length);
    context.set('access-control-allow-origin', '*');
    await next();
  } else if (route === 'renamed') {
    context.url = '/dist/pixel-blocks.js';
    await next();
  } else {
    await next();
  }
}
