import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { vi } from 'vitest';
import { ROOT } from './joute.ts';
import { nginx } from './programs.ts';
import { freePort, scratch } from './scratch.ts';

/** An nginx in front of that port, with the very lines that the runbook prints. */
export async function startNginx(sitePort) {
  const [, lines] = /```nginx\n([^`]*)```/.exec(readFileSync(`${ROOT}docs/organizers/runbook.md`, 'utf8'));
  const port = await freePort();
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  const folder = scratch({
    'nginx.conf': `daemon off; master_process off; pid pid; error_log stderr crit; events {}
      http {
        access_log off; ${folders.map((name) => `${name}_temp_path ${name};`).join(' ')}
        server { listen 127.0.0.1:${port}; ${lines.replace(':3000', `:${sitePort}`)} }
      }`,
  });
  const child = spawn(nginx, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' });
  const url = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => fetch(`${url}/healthz`), { timeout: 60_000 });
  return { url, stop: () => child.kill('SIGKILL') && once(child, 'exit') };
}
