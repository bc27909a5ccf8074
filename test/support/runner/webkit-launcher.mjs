// Drives WebKitGTK's MiniBrowser through its WebDriver server, for the test runner.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';

const KEYS = { Tab: '\uE004', Enter: '\uE007' };
const START_ATTEMPTS = 100;

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export function webkitLauncher(executablePath) {
  let driver, base, activeId, activeUrl;

  async function send(path, body, method = body ? 'POST' : 'GET') {
    const response = await fetch(base + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebDriver ${path}: ${value.error}. ${value.message}`);
    return value;
  }
  const act = (type, ...actions) => send('/actions', { actions: [{ type, id: type, actions }] });

  return {
    name: 'WebKitGTK',
    type: 'webdriver',
    async initialize() {
      const port = await freePort();
      driver = spawn(executablePath, ['--host=127.0.0.1', `--port=${port}`], { stdio: 'ignore' });
      process.once('exit', () => driver.kill());
      base = `http://127.0.0.1:${port}`;
      for (let attempt = 0; attempt < START_ATTEMPTS && !(await send('/status').catch(() => {})); attempt++)
        await setTimeout(100);
      base += `/session/${(await send('/session', { capabilities: {} })).sessionId}`;
    },
    async startSession(id, url) {
      [activeId, activeUrl] = [id, url];
      await send('/url', { url });
    },
    async stopSession() {
      activeId = undefined;
      await send('/url', { url: 'about:blank' });
      return {};
    },
    isActive: (id) => id === activeId,
    getBrowserUrl: () => activeUrl,
    async stop() {
      await send('', undefined, 'DELETE').finally(() => driver.kill());
    },
    commands: {
      move: (x, y) => act('pointer', { type: 'pointerMove', x, y }),
      down: () => act('pointer', { type: 'pointerDown', button: 0 }),
      up: () => act('pointer', { type: 'pointerUp', button: 0 }),
      wheel: (deltaY) => act('wheel', { type: 'scroll', x: 300, y: 300, deltaX: 0, deltaY }),
      press: (key) => act('key', ...['keyDown', 'keyUp'].map((type) => ({ type, value: KEYS[key] ?? key }))),
      screenshot: () => send('/screenshot'),
    },
  };
}
