// What a page can't do to itself: real input, screenshots, other tabs and DevTools. See ../browser.ts.

const sessions = new WeakMap();
const tabs = new WeakMap();

/** The commands for a browser that Puppeteer drives. */
const PUPPETEER = {
  move: (page, x, y) => page.mouse.move(x, y),
  down: (page) => page.mouse.down(),
  up: (page) => page.mouse.up(),
  wheel: (page, deltaY) => page.mouse.wheel({ deltaY }),
  press: (page, key) => page.keyboard.press(key),
  screenshot: (page) => page.screenshot({ encoding: 'base64', captureBeyondViewport: false }),
  viewport: (page, viewport) => page.setViewport(viewport),
  fileUrl: (page, path) => new URL(`../../../${path}`, import.meta.url).href,
  async devtools(page, method, parameters) {
    if (!sessions.has(page)) sessions.set(page, await page.createCDPSession());
    return sessions.get(page).send(method, parameters);
  },
  /** Calls a method of a second tab, which hides the tests' own until it is closed. */
  async tab(page, method, ...parameters) {
    if (!tabs.has(page)) tabs.set(page, await page.browserContext().newPage());
    const result = await tabs.get(page)[method](...parameters);
    if (method === 'close' && tabs.delete(page)) await page.bringToFront();
    return method === 'evaluate' || method === 'screenshot' ? result : undefined;
  },
};

export function commandsPlugin() {
  return {
    name: 'browser-commands',
    async executeCommand({ command, payload, session: { browser, id } }) {
      if (command !== 'browser') return undefined;
      const [name, ...parameters] = payload;
      const result = await (browser.commands
        ? browser.commands[name](...parameters)
        : PUPPETEER[name](browser.getPage(id), ...parameters));
      return { result };
    },
  };
}
