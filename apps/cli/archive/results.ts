import { isDeepStrictEqual } from 'node:util';
import { InputError } from '#core/errors.ts';
import type { Game } from '#core/game/game.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { findRecordProblem, replayRecord } from '#core/match/replay.ts';
import {
  type ArchivedResult,
  type ArchivedTournament,
  type Manifest,
  resultSchema,
} from '#core/ranking/archive.ts';
import { linesOf } from '#core/text/lines.ts';
import { parseJson, validate } from '../json.ts';
import type { Archive } from './archive.ts';
import type { Problems } from './problems.ts';

export interface VerifyContext {
  readonly archive: Archive;
  readonly manifest: Manifest;
  readonly game: Game;
  readonly problems: Problems;
}

/** Passes each result in a file to `take`, with the words that say where it is. */
export async function readResults(
  { archive, problems }: VerifyContext,
  path: string,
  take: (result: ArchivedResult, where: string) => void | Promise<void>,
): Promise<void> {
  let number = 0;
  for await (const line of linesOf(archive.read(path))) {
    const where = `${path}, line ${++number}`;
    await problems.during(where, () => take(validate(resultSchema, parseJson(line)), where));
  }
}

/** Replays each result in a file, then passes it to `take`, which may throw an InputError to report a problem. */
export function replayResults(
  context: VerifyContext,
  tournament: ArchivedTournament,
  path: string,
  take: (result: ArchivedResult) => void,
): Promise<void> {
  const { game, problems } = context;
  return readResults(context, path, async (result, where) => {
    const match = `${where}, match ${result.match}`;
    await problems.during(match, () => checkRecord(game, tournament, result.record));
    await problems.during(match, () => take(result));
  });
}

function checkRecord(game: Game, { settings }: ArchivedTournament, record: MatchRecord): void {
  const { moveMs, maxTurns, rules, seats, languageMoveMs } = settings;
  if (record.game !== game.id) throw new InputError(`It is a match of ${record.game}.`);
  // No tournament forgives an illegal move with a pass.
  if (
    !isDeepStrictEqual(record.settings, { moveMs, maxTurns, rules, ...(record.format === 2 && { seats }) }) ||
    record.budgets?.some((ms) => ms !== moveMs && !Object.values(languageMoveMs).includes(ms)) ||
    record.passes !== undefined
  )
    throw new InputError("Its settings are not the tournament's.");
  const problem = findRecordProblem(record, replayRecord(game, record));
  if (problem !== null) throw new InputError(problem);
}
