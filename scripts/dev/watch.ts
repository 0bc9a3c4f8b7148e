import { relative } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { FSWatcher } from 'vite';

const WATCHED = ['apps', 'packages', 'prisma'];
const OF_THE_SERVICES =
  /^(apps\/(?!web\/)|packages\/(?!store\/generated)|prisma\/).*\.(tsx?|json|md|sql|prisma)$/;
/** An editor may write a file in several steps, or save several files at once. */
const SETTLE_MS = 30;

/** Calls `onSave` with the sources of the server or the worker that changed. Saves during a call lead to one more. */
export function watchSources(watcher: FSWatcher, onSave: (files: string[]) => Promise<void>): void {
  let last = Promise.resolve();
  const saved = new Set<string>();
  watcher.add(WATCHED).on('all', (_event, path) => {
    const file = relative('.', path).replaceAll('\\', '/');
    if (file.endsWith('.test.ts') || !OF_THE_SERVICES.test(file)) return;
    if (saved.size === 0) {
      last = last.then(async () => {
        await setTimeout(SETTLE_MS);
        const files = [...saved];
        saved.clear();
        await onSave(files);
      });
    }
    saved.add(file);
  });
}
