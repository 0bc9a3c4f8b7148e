import { realpathSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import react from '@vitejs/plugin-react';
import { createServer, type FSWatcher } from 'vite';
import { messageOf } from '#core/errors.ts';
import { listen } from '#store/service/listen.ts';
import type { ServeOptions } from '../../apps/cli/platform/welcome.ts';
import { buildArchivePage } from '../build/archive-page.mjs';
import { say } from '../launcher/root.mjs';

export interface Vite {
  readonly port: number;
  readonly watcher: FSWatcher;
  close(): Promise<void>;
}

/** Serves the site from its sources, and passes the API on to the server. Nothing is adapted to older browsers. */
export async function startVite(
  { host, port }: ServeOptions,
  serverPort: number,
  build: string,
): Promise<Vite> {
  // The HTTP server is ours, because with its own Vite would end the process at SIGTERM, with the database open.
  const server = await listen(
    async (request, response) => {
      const { middlewares } = await starting;
      // Few runs download an archive, so its page is built only then.
      if (request.url?.includes('/archive.zip'))
        await buildArchivePage(build).catch((error) => say(messageOf(error)));
      middlewares(request, response);
    },
    host,
    port,
    '--port',
  );
  const starting = createServer({
    configFile: false,
    root: 'apps/web',
    logLevel: 'warn',
    clearScreen: false,
    plugins: [react()],
    // Vite does not look into a web worker, and would reload the page on finding its imports later.
    optimizeDeps: { entries: ['index.html', 'editor/analyst.ts'] },
    server: {
      middlewareMode: true,
      ws: { server },
      proxy: { '^/(api/v1/|healthz)': { target: `http://127.0.0.1:${serverPort}` } },
      // By default Vite would serve the whole checkout, with its data folders.
      fs: { allow: ['apps/web', 'docs', 'packages', 'node_modules'].map((path) => realpathSync(path)) },
    },
  });
  const vite = await starting;
  return {
    port: (server.address() as AddressInfo).port,
    watcher: vite.watcher,
    close() {
      server.close().closeAllConnections();
      return vite.close();
    },
  };
}
