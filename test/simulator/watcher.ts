import { once } from 'node:events';
import { get } from 'node:http';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { patch } from 'jsondiffpatch';

/** A page that stays open: it follows a stream, applies its deltas, and connects again whenever the stream ends. */
export class Watcher {
  /** The latest value of each event, by name. It is empty while the stream is refused. */
  latest = {};
  /** Each whole value that it has had since `take` was last called. */
  #seen = [];
  #statuses = [];
  #stop = new AbortController();

  constructor(world, path, token) {
    Object.assign(this, { path, token });
    void this.#follow(world);
  }

  take() {
    return { values: this.#seen.splice(0), statuses: this.#statuses.splice(0) };
  }

  /** A server outlives its killed database by a moment, and rightly answers 503 meanwhile. */
  excuseOutage() {
    this.#statuses = this.#statuses.filter((status) => status !== 503);
  }

  close() {
    this.#stop.abort();
  }

  async #follow(world) {
    const { signal } = this.#stop;
    const headers = this.token ? { Authorization: `Bearer ${this.token}` } : {};
    while (!signal.aborted) {
      const request = get(`${world.site.url}/api/v1${this.path}`, { agent: false, headers, signal }).on(
        'error',
        () => {},
      );
      // The server may be down on purpose. Whether it should be is checked elsewhere.
      const [response] = await once(request, 'response').catch(() => []);
      if (response !== undefined) await this.#read(response);
      await setTimeout(300);
    }
  }

  async #read(response) {
    this.#statuses.push(response.statusCode);
    if (response.statusCode !== 200) this.latest = {};
    let name = 'message';
    const lines = createInterface(response).on('error', () => {});
    lines.on('line', (line) => {
      if (line.startsWith('event:')) name = line.slice('event:'.length).trim();
      // A stream that is cut may end in half a line.
      if (!line.startsWith('data:') || response.destroyed) return;
      const data = JSON.parse(line.slice('data:'.length));
      const whole = name.replace(/-change$/, '');
      this.latest[whole] = whole === name ? data : patch(structuredClone(this.latest[whole]), data);
      this.#seen.push([whole, this.latest[whole]]);
    });
    await new Promise((resolve) => response.on('error', () => {}).on('close', resolve));
    lines.close();
  }
}
