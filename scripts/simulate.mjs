// Plays made-up contests on the real server, and exits with 1 if one of them breaks a rule.
import { randomInt } from 'node:crypto';
import { Command, InvalidArgumentError } from 'commander';
import { handOver } from './launcher/node.mjs';

/** @param {string} text */
function wholeNumber(text) {
  if (!/^\d{1,9}$/.test(text))
    throw new InvalidArgumentError('It must be a whole number of up to nine digits.');
  return Number(text);
}

const { seed, runs } = new Command('npm run simulate --')
  .option('--seed <n>', 'the first seed; by default, a new one', wholeNumber, randomInt(1e9))
  .option('--runs <n>', 'how many contests to play, from that seed on', wholeNumber, 1)
  .parse()
  .opts();

Object.assign(process.env, { JOUTE_SEED: seed, JOUTE_RUNS: runs });
await handOver(
  process.execPath,
  ['scripts/run.mjs', 'vitest', 'run', '--project', 'simulator', '--reporter', 'verbose'],
  false,
);
