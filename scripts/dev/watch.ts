import { relative } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { FSWatcher } from 'vite';

const WATCHED = ['apps', 'packages', 'prisma'];
const OF_THE_SERVICES =
  /^(apps.(?!web\b)|packages.(?!store.generated)|prisma.).*\.(tsx?|json|md|sql|prisma)$/;
/** An editor may write a file in several steps, or save several files at once. */
const SETTLE_MS = 30;

/** Calls `onSave` when a source of the server or the worker changes. Saves during a call lead to one more. */
export function watchSources(watcher: FSWatcher, onSave: () => Promise<void>): void {
  let last = Promise.resolve();
  let isDue = false;
  watcher.add(WATCHED).on('all', (_event, file) => {
    if (isDue || file.endsWith('.test.ts') || !OF_THE_SERVICES.test(relative('.', file))) return;
    isDue = true;
    last = last.then(async () => {
      await setTimeout(SETTLE_MS);
      isDue = false;
      await onSave();
    });
  });
}
