import { watchFile } from 'node:fs';
import { InputError } from '#core/errors.ts';
import type { Published } from '#core/game/loaded-game.ts';
import { t, translateText } from '../../language.ts';
import { warn } from '../../output.ts';
import { readProject } from '../project.ts';

/** Runs now and after each save of an entry or of a file that it imports, until Ctrl-C. If one is refused, it says so and keeps watching. */
export async function runOnEveryChange(
  entries: string[],
  published: Published,
  run: () => Promise<void>,
): Promise<never> {
  let changed = Promise.withResolvers<void>();
  const watched = new Set<string>();
  function watch(paths: readonly string[]): void {
    // Polled by name, since many editors save by replacing the file.
    for (const path of paths)
      if (!watched.has(path)) watchFile(path, { interval: 200 }, () => changed.resolve());
    for (const path of paths) watched.add(path);
  }
  watch(entries);
  for (;;) {
    try {
      for (const entry of entries) watch((await readProject(entry, { published })).paths);
      await run();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warn(translateText(error.message));
    }
    warn(`\n${t('Waiting for you to save. Ctrl-C stops.')}\n`);
    await changed.promise;
    changed = Promise.withResolvers();
  }
}
