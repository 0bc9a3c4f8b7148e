import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import pLimit from 'p-limit';
import { InputError } from '#core/errors.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { LIMITS } from '#core/limits.ts';
import { CONTEST_DEFAULTS, DEFAULT_MATCHES_PER_PAIRING, RANGES, seatsOf } from '#core/match/settings.ts';
import { CrossTable } from '#core/ranking/cross-table.ts';
import { countDeals, listMatchups } from '#core/ranking/formats/round-robin.ts';
import { rankTeams } from '#core/ranking/standings.ts';
import { gamePhrases } from '#games/french.ts';
import { loadGames } from '#games/load.ts';
import type { Contender } from '#sandbox/player.ts';
import { inputError, learnWords, t, translateText } from '../../language.ts';
import { examples, jobsOption, wholeNumber } from '../../options.ts';
import { print, printJson, warn } from '../../output.ts';
import { findContender } from '../contenders.ts';
import { readText } from '../files.ts';
import { chooseGame, isGameFolder, withMatchOptions } from '../game-options.ts';
import { countMatches, type OpeningOptions, openingsOption, planMatch, readStarts } from '../openings.ts';
import { playAll } from '../play-matches.ts';
import type { Fence } from '../project.ts';
import { readFolder } from './folder.ts';
import { type ListedPlayer, parsePlayersFile } from './players-file.ts';
import { reportChallenge } from './report.ts';

interface ChallengeOptions extends OpeningOptions {
  readonly matches?: number;
  readonly jobs: number;
  readonly json?: true;
}

interface Lineup {
  readonly game: LoadedGame;
  readonly folder: string;
  readonly players: ListedPlayer[];
  readonly fence?: Fence;
}

export function defineChallenge(program: Command): void {
  // The seed gives the deals, so there must be too many seeds for a strategy to have learnt them all.
  withMatchOptions(program.command('challenge'), 2 ** 48 - 1)
    .description(t('run a tournament on this computer'))
    .argument('<source>', t('a players.txt, or a folder of strategies'))
    .argument('[players]', t("players in a match (default: the game's)"), wholeNumber({ min: 1, max: 1000 }))
    .argument('[ms]', t('the same as --move-ms'), wholeNumber(RANGES.moveMs))
    .argument('[matches]', t('the same as --matches'), wholeNumber(RANGES.matchesPerPairing))
    .option(
      '--matches <n>',
      t('matches in each pairing (default: {count}, or two for each opening)', {
        count: DEFAULT_MATCHES_PER_PAIRING,
      }),
      wholeNumber(RANGES.matchesPerPairing),
    )
    .addOption(openingsOption(RANGES.matchesPerPairing.max / 2))
    .addOption(jobsOption())
    .option('--json', t('print {json}', { json: '{ standings: [row], matches: [record] }' }))
    .addHelpText(
      'after',
      examples('joute challenge players.txt 2 100 1', 'joute challenge my-strategies --openings mixed'),
    )
    .action(async (source: string, _players, _ms, _matches, options: ChallengeOptions, command: Command) => {
      const [, seats, moveMs = options.moveMs, matches = options.matches] = command.processedArgs;
      const lineup = await readLineup(source, options, command);
      const { min, max } = seatsOf(lineup.game.game);
      if (seats < min || seats > max)
        command.error(
          min === max
            ? t('error: a match always has {min, plural, one {# player} other {# players}}, not {count}.', {
                min,
                count: seats,
              })
            : t('error: a match has {min} to {max} players, not {count}.', { min, max, count: seats }),
        );
      await challenge(lineup, { ...options, seats, moveMs, matches });
    });
}

async function readLineup(source: string, options: ChallengeOptions, command: Command): Promise<Lineup> {
  if (statSync(source, { throwIfNoEntry: false })?.isDirectory()) {
    return { ...(await readFolder(source)), game: await chooseGame(options.game, command), folder: source };
  }
  const { game, players } = parsePlayersFile(await readText(source, LIMITS.listBytes), source);
  // In a folder made by `init` for an organizer's own game, the default game is the path of that game.
  if (command.getOptionValueSource('game') === 'cli' || isGameFolder(options.game)) {
    return { game: await chooseGame(options.game, command), folder: dirname(source), players };
  }
  const games = await loadGames();
  // The first line is compared without its spaces and hyphens.
  const loaded = [...games.values()].find((each) => each.game.id.replaceAll('-', '') === game);
  if (loaded === undefined)
    throw inputError(
      'The first line of {file} must name the game, and "{name}" is none of {ids}. Give any other as --game PATH.',
      { file: source, name: game, ids: [...games.keys()].join(', ') },
    );
  await learnWords(() => gamePhrases([loaded]));
  return { game: loaded, folder: dirname(source), players };
}

async function challenge(lineup: Lineup, options: ChallengeOptions): Promise<void> {
  const contenders = (
    await pLimit(options.jobs).map(lineup.players, (player) => admit(lineup, player, options))
  ).flat();
  const starts = await readStarts(lineup.game, options);
  const { seats } = starts.settings;
  if (contenders.length < seats)
    throw inputError(
      'A challenge needs at least {seats, plural, one {# working strategy} other {# working strategies}}, and has {count}.',
      { seats, count: contenders.length },
    );

  const size = { seats, matchesPerPairing: countMatches(2, starts, options.matches) };
  if (size.matchesPerPairing > RANGES.matchesPerPairing.max)
    throw inputError(
      'That file has too many openings to play them all. Say how many matches, with --matches.',
    );
  const deals = starts.first(countDeals(contenders.length, size));
  const matchups = listMatchups(contenders.length, size, options.seed);
  const planned = matchups.map(({ seats, deal }, index) => ({
    contenders: seats.map((entry) => contenders[entry]),
    ...planMatch(deals[deal], options, index),
  }));
  const matches = await playAll(lineup.game, planned, options.jobs);

  const table = new CrossTable(contenders.length);
  for (const [index, record] of matches.entries()) table.add(matchups[index].seats, record);
  const standings = rankTeams(
    contenders.map(({ name }) => name),
    table,
    { ...CONTEST_DEFAULTS, seats, rankBy: lineup.game.game.rankBy },
  );
  if (options.json) printJson({ standings, matches });
  else print(reportChallenge(standings, matches, options.seed));
}

/** A broken file is reported and left out. The exit code still says that one was refused. */
async function admit(
  { game, folder, fence }: Lineup,
  { nickname, strategy }: ListedPlayer,
  options: ChallengeOptions,
): Promise<Contender[]> {
  try {
    return [{ ...(await findContender(game, strategy, options, folder, fence)), name: nickname }];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(`${t('{nickname} is left out.', { nickname })} ${translateText(error.message)}\n`);
    process.exitCode = 1;
    return [];
  }
}
