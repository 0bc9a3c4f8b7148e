import { watchFile } from 'node:fs';
import { InputError } from '#core/errors.ts';
import { warn } from '../../output.ts';

/** Runs now and after each save, until Ctrl-C. If a file is refused, it says so and keeps watching. */
export async function runOnEveryChange(paths: string[], run: () => Promise<void>): Promise<never> {
  let changed = Promise.withResolvers<void>();
  // Polled by name, since many editors save by replacing the file.
  for (const path of paths) watchFile(path, { interval: 200 }, () => changed.resolve());
  for (;;) {
    try {
      await run();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warn(error.message);
    }
    warn('\nWaiting for you to save. Ctrl-C stops.\n');
    await changed.promise;
    changed = Promise.withResolvers();
  }
}
