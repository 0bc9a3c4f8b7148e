import { randomInt } from 'node:crypto';
import type { Command } from 'commander';
import pLimit from 'p-limit';
import { deriveSeed } from '#core/random.ts';
import type { MatchRecord } from '#core/record.ts';
import { DEFAULT_MATCHES_PER_PAIRING, DEFAULT_MOVE_MS, makeMatchSettings, RANGES } from '#core/settings.ts';
import { plural } from '#core/text.ts';
import { examples, jobsOption, wholeNumber } from '../options.ts';
import { print, printJson } from '../output.ts';
import { findContender } from './contenders.ts';
import { chooseGame, gameOption, withSandbox } from './table.ts';

interface PlayOptions {
  readonly game: string;
  readonly matches: number;
  readonly moveMs: number;
  readonly maxTurns?: number;
  readonly seed?: number;
  readonly jobs: number;
  readonly json?: true;
}

export function definePlay(program: Command): void {
  program
    .command('play')
    .description('play two strategies against each other, as the judge would')
    .argument('<a>', 'a file or a house strategy; it has seat 0 first, then seats alternate')
    .argument('<b>', 'its opponent')
    .addOption(gameOption())
    .option(
      '--matches <n>',
      'how many matches',
      wholeNumber({ min: 1, max: 100_000 }),
      DEFAULT_MATCHES_PER_PAIRING,
    )
    .option('--move-ms <ms>', 'the budget of a decision', wholeNumber(RANGES.moveMs), DEFAULT_MOVE_MS)
    .option('--max-turns <n>', "the turn cap (default: the game's)", wholeNumber(RANGES.maxTurns))
    .option(
      '--seed <n>',
      'makes Math.random repeat (default: a new one)',
      wholeNumber({ min: 0, max: Number.MAX_SAFE_INTEGER }),
    )
    .addOption(jobsOption())
    .option('--json', 'print { matches: [record] }')
    .addHelpText(
      'after',
      examples('joute play IATeam01.ts BasicIA', 'joute play new.ts old.ts --matches 100 --move-ms 100'),
    )
    .action(play);
}

async function play(first: string, second: string, options: PlayOptions, command: Command): Promise<void> {
  const game = await chooseGame(options.game, command);
  const settings = makeMatchSettings(game.game, options);
  const seed = options.seed ?? randomInt(1_000_000);
  const [a, b] = await Promise.all([findContender(game, first), findContender(game, second)]);

  const matches = await withSandbox(options.jobs, (sandbox) =>
    pLimit(options.jobs).map(Array.from({ length: options.matches }), (_, index) =>
      sandbox.play(game, index % 2 === 0 ? [a, b] : [b, a], { settings, seed: deriveSeed(seed, index) }),
    ),
  );
  if (options.json) return printJson({ matches });

  for (const [index, record] of matches.entries()) print(`${index + 1}. ${describe(record)}`);
  const wins = (side: number): number =>
    matches.filter(({ winner }, index) => winner === (index + side) % 2).length;
  const draws = matches.length - wins(0) - wins(1);
  print(`\n${a.name} ${wins(0)} - ${wins(1)} ${b.name}, ${plural(draws, 'draw')} (seed ${seed})`);
}

function describe({ players, winner, reason, moves, detail }: MatchRecord): string {
  const result = winner === null ? 'draw' : `${players[winner]} wins`;
  return `${players.join(' vs ')}: ${result} (${reason}) after ${plural(moves.length, 'turn')}${detail && `\n   ${detail}`}`;
}
