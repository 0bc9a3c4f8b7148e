// Where each match of a run starts, and with what luck.

import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '#core/errors.ts';
import type { Game } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { outcomeOf } from '#core/game/progress.ts';
import { movesBefore, parseMoves } from '#core/match/moves.ts';
import { makeOpenings, openingsOfPairing } from '#core/match/openings.ts';
import { replayMoves } from '#core/match/replay.ts';
import type { MatchPlan } from '#core/match/scoresheet.ts';
import { secretOfDeal } from '#core/match/secret.ts';
import { DEFAULT_MATCHES_PER_PAIRING, type MatchSettings, makeMatchSettings } from '#core/match/settings.ts';
import { deriveSeed } from '#core/random.ts';
import { inputError, t, translateText } from '../language.ts';
import { wholeNumber } from '../options.ts';
import { warn } from '../output.ts';
import { chooseGame, chosenRules, chosenSettings, gameOfRecord, type MatchOptions } from './game-options.ts';
import { parseOpening, readOpeningLines } from './openings-file.ts';
import { findRecord } from './records.ts';
import type { SiteOptions } from './site.ts';

export interface OpeningOptions extends MatchOptions, SiteOptions {
  readonly openings?: number | 'mixed' | { readonly path: string };
  readonly after?: string;
  readonly from?: string;
  readonly turn?: number;
}

type Start = Required<Pick<MatchPlan, 'settings' | 'opening' | 'secret'>>;

export interface Starts {
  readonly settings: MatchSettings;
  /** How many openings the person asked for, if any. */
  readonly count?: number;
  /** The starts of the first deals. Each is played once from every seat. */
  first(deals: number): Start[];
}

export function openingsOption(most: number): Option {
  return new Option(
    '--openings <n|mixed|file>',
    t(
      'start matches from openings, each played from every seat: n random ones, "mixed" as in a contest, or one for each line of a file',
    ),
  ).argParser((text) => {
    if (text === 'mixed') return text;
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
    if (existsSync(text)) return { path: text };
    throw new InvalidArgumentError(
      t('It must be "mixed", or a whole number from 1 to {max}, or a file that exists.', { max: most }),
    );
  });
}

export function withStartOptions(command: Command): Command {
  return command
    .addOption(openingsOption(100_000))
    .addOption(
      new Option('--after <moves>', t('start after these moves, with spaces between them')).conflicts(
        'openings',
      ),
    )
    .addOption(
      new Option(
        '--from <match>',
        t("start from a turn of a saved match, or of a match's address on the site"),
      ).conflicts(['openings', 'after', 'position', 'rule']),
    )
    .option(
      '--turn <n>',
      t('with --from, the first turn to play again (default: the last)'),
      wholeNumber({ min: 1, max: 1e6 }),
    );
}

/** Gives the game, and a way to read the starts once the number of seats is known. A record brings its own game. */
export async function chooseGameAndStart(
  options: OpeningOptions,
  command: Command,
): Promise<{
  game: LoadedGame;
  startsFor(seats?: number, openings?: OpeningOptions['openings']): Promise<Starts>;
}> {
  const { from, turn } = options;
  if (from === undefined) {
    if (turn !== undefined) command.error(t('error: --turn needs --from, to name the match.'));
    const game = await chooseGame(options.game, command);
    return {
      game,
      startsFor: (seats, openings = options.openings) => readStarts(game, { ...options, seats, openings }),
    };
  }
  const record = await findRecord(from, options, command);
  const game = await gameOfRecord(record, from, command);
  const { length } = record.players;
  async function startsFor(seats = length): Promise<Starts> {
    if (seats !== length)
      throw inputError('That match has {count} players, not {given}.', { count: length, given: seats });
    const { moveMs, maxTurns = record.settings.maxTurns } = options;
    const settings = makeMatchSettings(game.game, { ...record.settings, moveMs, maxTurns });
    const secret = record.secret ?? secretOfDeal(options.seed, 0);
    return onlyStart(game.game, { settings, secret, opening: movesBefore(game.game, record, turn) });
  }
  return { game, startsFor };
}

export async function readStarts(loaded: LoadedGame, options: OpeningOptions): Promise<Starts> {
  const { game } = loaded;
  const { openings, after, seed } = options;
  const settings = chosenSettings(loaded, options);
  const secretOf = (deal: number): string => secretOfDeal(seed, game.hasChance ? deal : 0);
  if (after !== undefined)
    return onlyStart(game, { settings, opening: parseMoves(after), secret: secretOf(0) });
  const each = <Item>(
    deals: number,
    list: readonly Item[],
    make: (item: Item, secret: string) => Start,
  ): Start[] => Array.from({ length: deals }, (_, deal) => make(list[deal % list.length], secretOf(deal)));

  if (typeof openings === 'object') {
    const lines = await readOpeningLines(openings.path);
    // Only the lines that are played are checked, since a book may have very many.
    const first = (deals: number): Start[] =>
      each(deals, lines, ({ number, text }, secret) => {
        try {
          const { rules, moves } = parseOpening(game, text);
          const own = makeMatchSettings(game, {
            ...options,
            rules: { ...chosenRules(game, options), ...rules },
          });
          return checkStart(game, { settings: own, opening: moves, secret });
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          const problem = translateText(error.message);
          throw inputError('{file}, line {line}: {problem}', { file: openings.path, line: number, problem });
        }
      });
    return { settings, count: lines.length, first };
  }

  if (openings !== undefined && game.hasChance)
    warn(t('{game} has chance, and so no openings.', { game: translateText(game.name) }));
  function first(deals: number): Start[] {
    const drawn =
      typeof openings === 'number'
        ? makeOpenings(game, settings, Math.min(openings, deals), seed)
        : openingsOfPairing(
            game,
            { ...settings, openings: (openings as 'mixed') ?? 'none', matchesPerPairing: 2 * deals },
            seed,
          );
    return each(deals, drawn, (opening, secret) => ({ settings, opening, secret }));
  }
  return { settings, count: typeof openings === 'number' ? openings : undefined, first };
}

function checkStart(game: Game, start: Start): Start {
  const { opening: moves, ...rest } = start;
  const { rules, last } = replayMoves(game, { ...rest, moves });
  if (outcomeOf(rules, last) !== null) throw inputError('After those moves, the match is already over.');
  return start;
}

function onlyStart(game: Game, start: Start): Starts {
  checkStart(game, start);
  return { settings: start.settings, count: 1, first: (deals) => Array(deals).fill(start) };
}

/** How many matches to play. By default, every strategy has every seat equally often. */
export function countMatches(seats: number, { count }: Starts, matches: number | undefined): number {
  if (count === undefined) return matches ?? seats * Math.ceil(DEFAULT_MATCHES_PER_PAIRING / seats);
  if (matches !== undefined && count > 1 && (matches < seats * count || matches % seats !== 0))
    warn(
      seats === 2
        ? t('--matches {count} does not play each opening from both seats, which takes two matches.', {
            count: matches,
          })
        : t('--matches {count} does not play each opening from every seat, which takes {seats} matches.', {
            count: matches,
            seats,
          }),
    );
  return matches ?? seats * count;
}

/** The plan of a run's match. Matches with the same start have the same luck. */
export function planMatch(start: Start, { seed }: MatchOptions, index: number): MatchPlan {
  return { ...start, seed: deriveSeed(seed, index) };
}
