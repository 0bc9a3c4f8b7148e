import type { Command } from 'commander';
import { viewReport } from '#api/report-view.ts';
import { InputError } from '#core/errors.ts';
import type { Game, RuleSettings } from '#core/game/game.ts';
import type { LoadedGame } from '#core/game/loaded-game.ts';
import { type MatchRecord, UNFINISHED } from '#core/match/record.ts';
import { findRecordProblem, replayRecord } from '#core/match/replay.ts';
import { chooseForCoach } from '#core/report/choice.ts';
import { digestOf } from '#core/report/digest.ts';
import { makeReport, type ReportedMatch } from '#core/report/report.ts';
import { sparingMeasures } from '#games/measures.ts';
import { findMistake } from '#sandbox/coach/coach.ts';
import { inputError, t, translateText } from '../../language.ts';
import { warn } from '../../output.ts';
import { quotePath } from '../../shell.ts';
import { chooseGame, gameOfRecord, isGameFolder } from '../game-options.ts';
import { openSandbox } from '../play-matches.ts';
import { chooseOwnMatches, type OwnMatch } from './own-matches.ts';
import type { Reading, ReportOptions } from './reading.ts';
import { readSavedMatches, type SavedMatch } from './saved-matches.ts';

type Studied = OwnMatch & ReportedMatch & { readonly rules: RuleSettings };

export async function readFiles(paths: string[], options: ReportOptions, command: Command): Promise<Reading> {
  const saved = await readSavedMatches(paths);
  const game = await gameOf(saved, options, command);
  const ofGame = saved.filter(({ record }) => record.game === game.game.id);
  const { player, version, matches } = chooseOwnMatches(verified(game, ofGame), game, options);
  const digested = sparingMeasures(
    game,
    (loaded) => matches.map((match) => digest(loaded, match)),
    warnOfMeasure,
  );
  const studied = await coach(game, digested);
  const made = sparingMeasures(game, ({ artist }) => makeReport(studied, artist), warnOfMeasure);
  const report = viewReport(made, ({ match: { from, file, number }, turn }) => ({
    from,
    file,
    number,
    turn,
  }));
  const gameFlag = isGameFolder(options.game ?? '') ? `--game ${quotePath(String(options.game))}` : '';
  return {
    report: { status: 'ready', ...report },
    player,
    version,
    game,
    howToWatch: ({ file, number, turn }) =>
      [
        `joute replay ${quotePath(String(file))}`,
        number && `--match ${number}`,
        turn && `--turn ${turn}`,
        gameFlag,
      ]
        .filter(Boolean)
        .join(' '),
  };
}

function warnOfMeasure(cause: string): void {
  warn(t("One of the game's measures failed, so the report leaves them out: {cause}", { cause }));
}

async function gameOf(
  saved: readonly SavedMatch[],
  options: ReportOptions,
  command: Command,
): Promise<LoadedGame> {
  const ids = new Set(saved.map(({ record }) => record.game));
  const games = [...ids].sort().join(', ');
  if (options.game === undefined) {
    if (ids.size > 1)
      throw inputError('These are matches of several games: {games}. Choose one with --game.', { games });
    return gameOfRecord(saved[0].record, saved[0].file, command);
  }
  const game = await chooseGame(options.game, command);
  if (ids.has(game.game.id)) return game;
  throw inputError('These are matches of {games}, not of {other}.', { games, other: game.game.id });
}

function digest(game: LoadedGame, match: OwnMatch): Studied {
  const { record, ownSeats } = match;
  return { ...match, digest: digestOf(game, record, ownSeats), rules: record.settings.rules };
}

async function coach(game: LoadedGame, matches: readonly Studied[]): Promise<Studied[]> {
  const chosen = chooseForCoach(
    matches.filter(({ record, coach = true }) => coach && record.gameVersion === game.game.version),
  );
  if (chosen.length === 0) return [...matches];
  warn(
    t('Looking for mistakes in {count, plural, one {# match} other {# matches}}…', { count: chosen.length }),
  );
  const coached = new Map<Studied, Studied>();
  await using sandbox = openSandbox();
  for (const match of chosen) {
    coached.set(match, { ...match, mistake: await findMistake(sandbox, game, match.record, match.ownSeats) });
  }
  return matches.map((match) => coached.get(match) ?? match);
}

/** A file may have been edited. One that was played under other rules cannot be checked, and still has its result. */
function verified({ game }: LoadedGame, saved: readonly SavedMatch[]): SavedMatch[] {
  const problems: string[] = [];
  const sound = saved.filter(({ record, file }) => {
    const isChecked = record.gameVersion === game.version && record.reason !== UNFINISHED;
    const problem = isChecked ? problemOf(game, record) : null;
    if (problem !== null)
      problems.push(t('{file} does not verify. {why}', { file, why: translateText(problem) }));
    return problem === null;
  });
  if (sound.length === 0) throw new InputError(problems[0]);
  if (problems.length > 0)
    warn(
      t('Left out {count, plural, one {# match} other {# matches}}. {first}', {
        count: problems.length,
        first: problems[0],
      }),
    );
  return sound;
}

function problemOf(game: Game, record: MatchRecord): string | null {
  try {
    return findRecordProblem(record, replayRecord(game, record), { mayResign: true });
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
