// Starts real Firefox and real WebKit, each behind its own WebDriver server.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { delimiter, join } from 'node:path';
import { Builder } from 'selenium-webdriver';
import { onTestFinished, vi } from 'vitest';
import { freePort, scratch } from '../support/scratch.ts';

/** Browsers trust localhost more than a room's address, so the site gets another name. */
export const ORIGIN = 'http://joute.test';

const find = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
const firefox = find('firefox-esr') ? 'firefox-esr' : 'firefox';

const BROWSERS = {
  Firefox: {
    programs: [firefox, 'geckodriver'],
    command: (port) => ['geckodriver', `--port=${port}`, '--websocket-port=0'],
    capabilities: {
      browserName: 'firefox',
      'moz:firefoxOptions': {
        binary: find(firefox),
        args: ['-headless'],
        // Firefox's own services would otherwise go round a proxy that refuses them.
        prefs: {
          'network.proxy.allow_bypass': false,
          'network.proxy.failover_direct': false,
          'network.dns.disabled': true,
          'network.trr.mode': 5,
        },
      },
    },
  },
  WebKit: {
    // WebKitGTK has no headless mode, so it gets a screen in memory.
    programs: ['WebKitWebDriver', 'xvfb-run', 'xauth'],
    command: (port) => ['xvfb-run', '--auto-servernum', 'WebKitWebDriver', `--port=${port}`],
    capabilities: { browserName: 'MiniBrowser' },
  },
};

export const BROWSER_NAMES = Object.keys(BROWSERS);
export const missingPrograms = (name) => BROWSERS[name].programs.filter((program) => !find(program));

/** The browser's only way out. It passes on requests for the site, and refuses every other. */
async function startProxy(site) {
  const proxy = createServer((incoming, outgoing) => {
    if (!incoming.url.startsWith(`${ORIGIN}/`)) return outgoing.writeHead(403).end();
    const { method, headers } = incoming;
    const path = incoming.url.slice(ORIGIN.length);
    const forwarded = request({ host: '127.0.0.1', port: site.port, path, method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(forwarded).on('error', () => outgoing.destroy());
    outgoing.on('close', () => forwarded.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return `127.0.0.1:${proxy.address().port}`;
}

/** A new browser with an empty profile, closed when the test ends. */
export async function openBrowser(name, site) {
  const { command, capabilities } = BROWSERS[name];
  const proxy = await startProxy(site);
  const port = await freePort();
  const [program, ...words] = command(port);
  const home = scratch();
  const server = spawn(program, words, {
    env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: 'C.UTF-8' },
    stdio: 'ignore',
    // In a process group of its own, so that the screen and the browser end with it.
    detached: true,
  });
  const ended = once(server, 'exit');
  onTestFinished(async () => {
    process.kill(-server.pid);
    await ended;
  });
  const url = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => fetch(`${url}/status`), { timeout: 60_000, interval: 100 });

  const browser = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(url)
    .withCapabilities({ ...capabilities, proxy: { proxyType: 'manual', httpProxy: proxy, sslProxy: proxy } })
    .build();
  onTestFinished(() => browser.quit());
  return browser;
}
