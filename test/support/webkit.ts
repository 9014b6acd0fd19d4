import { spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import { until } from './cli.js';
import { describeWith, findOnPath } from './programs.js';

const [driverPath, xvfbPath] = ['WebKitWebDriver', 'Xvfb'].map((name) => findOnPath(name));
const KEYS = {
  Tab: '\ue004',
  Enter: '\ue007',
  Space: ' ',
  ArrowLeft: '\ue012',
  ArrowUp: '\ue013',
  ArrowRight: '\ue014',
  ArrowDown: '\ue015',
};

export const describeInWebKit = describeWith(driverPath && xvfbPath, 'WebKitWebDriver and Xvfb, on PATH');

async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A window of WebKitGTK, over classic WebDriver. It has no headless mode, so it gets a screen of its own. */
export async function openWebKit() {
  const screen = spawn(xvfbPath, ['-displayfd', '1', '-screen', '0', '1280x1024x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const DISPLAY = `:${String(await once(screen.stdout, 'data')).trim()}`;
  const port = await freePort();
  const driver = spawn(driverPath, [`--port=${port}`, '--host=127.0.0.1'], {
    env: { ...process.env, DISPLAY },
    stdio: 'ignore',
  });
  const stop = () => [driver, screen].forEach((child) => child.kill());

  async function ask(method, path, body = undefined) {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }

  let session;
  try {
    await until(() => ask('GET', '/status').catch(() => false));
    session = `/session/${(await ask('POST', '/session', { capabilities: {} })).sessionId}`;
  } catch (error) {
    stop();
    throw error;
  }
  const post = (path, body = {}) => ask('POST', session + path, body);
  const find = async (value) =>
    `/element/${Object.values(await post('/element', { using: 'css selector', value }))[0]}`;
  const stroke = (value) => ['keyDown', 'keyUp'].map((type) => ({ type, value }));
  return {
    goto: (url) => post('/url', { url }),
    // A script sent while `history.back()` puts its page away is never answered. The driver's own Back waits.
    back: () => post('/back'),
    evaluate: (body, ...args) => post('/execute/sync', { script: `return (${body})(...arguments)`, args }),
    click: async (selector) => post(`${await find(selector)}/click`),
    type: async (selector, text) => post(`${await find(selector)}/value`, { text }),
    press: (key) => post('/actions', { actions: [{ type: 'key', id: 'keys', actions: stroke(KEYS[key] ?? key) }] }),
    close: () => ask('DELETE', session).finally(stop),
  };
}
