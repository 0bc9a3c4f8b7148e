import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
import { prepareBuild } from './scripts/launcher/prepare.mjs';
import { SHORT_LIFE_FLAGS } from './test/support/snapshot.ts';

process.env.JOUTE_BUILD = pathToFileURL(await prepareBuild()).href;
// The tests start hundreds of processes, which then need not each compile the same libraries.
process.env.NODE_COMPILE_CACHE ??= resolve('node_modules/.cache/node');

// Timeouts only end a test that hangs. No test measures speed.
const patient = {
  testTimeout: 400_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 90_000, interval: 100 } },
  provide: { isShortLived: true },
  execArgv: SHORT_LIFE_FLAGS,
};

/** Vitest starts with the largest files. These are small and long, and would run alone at the end. */
const LONG = /test\/(released\/(data|time-zones)|tooling|hosting\/(serve|machines)|site\/replays)/;

class LongestFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => Number(LONG.test(moduleId));
    return (await super.sort(files)).toSorted((a, b) => isLong(b) - isLong(a));
  }
}

export default defineConfig({
  test: {
    // Many tests wait for a lock or a timer, so two cores need more workers to stay busy.
    maxWorkers: 4,
    sequence: { sequencer: LongestFirst },
    globalSetup: ['test/support/announce.ts', 'test/support/snapshot.ts', 'test/support/template.ts'],
    projects: [
      {
        test: {
          ...patient,
          name: 'quick',
          include: ['{apps,packages,scripts,test}/**/*.test.ts'],
          exclude: ['**/*.slow.test.ts', 'test/{browsers,outage,outside,package,simulator}/**'],
          setupFiles: 'test/support/seed.ts',
        },
      },
      { test: { ...patient, name: 'slow', include: ['{apps,packages,test}/**/*.slow.test.ts'] } },
      { test: { ...patient, name: 'browsers', include: ['test/browsers/*.test.ts'] } },
      { test: { ...patient, name: 'outage', include: ['test/outage/*.test.ts'] } },
      { test: { ...patient, testTimeout: 900_000, name: 'package', include: ['test/package/*.test.ts'] } },
      {
        test: {
          ...patient,
          testTimeout: 1_500_000,
          name: 'simulator',
          include: ['test/simulator/*.test.ts'],
        },
      },
      { test: { testTimeout: 900_000, name: 'bench', include: ['bench/*.bench.ts'] } },
      { test: { ...patient, name: 'outside', include: ['test/outside/*.test.ts'] } },
    ],
  },
});
