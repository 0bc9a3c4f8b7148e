// Plays made-up contests on the real server, and exits with 1 if one of them breaks a rule.
import { randomInt } from 'node:crypto';
import { Command } from 'commander';
import { wholeNumber } from '../apps/cli/options.ts';
import { handOver } from './launcher/node.mjs';

const count = wholeNumber({ min: 0, max: 999_999_999 });

const { seed, runs } = new Command('npm run simulate --')
  .option('--seed <n>', 'the first seed; by default, a new one', count, randomInt(1e9))
  .option('--runs <n>', 'how many contests to play, from that seed on', count, 1)
  .parse()
  .opts();

Object.assign(process.env, { JOUTE_SEED: seed, JOUTE_RUNS: runs });
await handOver(
  process.execPath,
  ['scripts/run.mjs', 'vitest', 'run', '--project', 'simulator', '--reporter', 'verbose'],
  false,
);
