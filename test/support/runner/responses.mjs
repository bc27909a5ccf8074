// Answers with whatever the query describes, so that a test can play any server. See ../served.ts.

const gates = new Map();
const requests = new Map();

function gateOf(name) {
  if (!gates.has(name)) {
    const gate = {};
    gate.opened = new Promise((resolve) => (gate.open = resolve));
    gates.set(name, gate);
  }
  return gates.get(name);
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
    context.url = id.endsWith('.js') ? `/dist/${id}` : `/demo/public/art/${id}`;
    await next();
  } else if (route === 'served') {
    const { body, type, status = 200, headers = {}, cors, isGated } = JSON.parse(context.query.as);
    const origin = context.get('origin');
    requests.set(id, [...(requests.get(id) ?? []), { origin }]);
    if (isGated) await gateOf(id).opened;
    context.body = Buffer.from(body, 'base64');
    context.status = status;
    context.set({ 'content-type': type, ...headers });
    // As S3 does: only when asked, and without "Vary: Origin".
    if (cors && origin) context.set('access-control-allow-origin', origin);
    if (cors === 'credentials' && origin) context.set('access-control-allow-credentials', 'true');
  } else if (route === 'renamed') {
    context.url = '/dist/pixel-blocks.js';
    await next();
  } else {
    await next();
  }
}
