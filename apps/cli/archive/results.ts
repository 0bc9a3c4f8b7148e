import { isDeepStrictEqual } from 'node:util';
import { InputError } from '#core/errors.ts';
import type { Game } from '#core/game/game.ts';
import type { MatchRecord } from '#core/match/record.ts';
import { doubtAbout, replayRecord } from '#core/match/replay.ts';
import type { Manifest } from '#core/ranking/archive.ts';
import { type ArchivedResult, type ArchivedTournament, resultSchema } from '#core/ranking/archive.ts';
import { linesOf } from '#core/text/lines.ts';
import { conform, parseJson } from '../json.ts';
import type { Archive } from './archive.ts';
import type { Problems } from './problems.ts';

export interface Inquiry {
  readonly archive: Archive;
  readonly manifest: Manifest;
  readonly game: Game;
  readonly problems: Problems;
}

/** Replays each result of a file, and gives it to `take`, which may refuse it too. */
export async function replayResults(
  { archive, game, problems }: Inquiry,
  tournament: ArchivedTournament,
  path: string,
  take: (result: ArchivedResult) => void,
): Promise<void> {
  let number = 0;
  for await (const line of linesOf(archive.read(path))) {
    const where = `${path}, line ${++number}`;
    await problems.during(where, async () => {
      const result = conform(resultSchema, parseJson(line));
      const match = `${where}, match ${result.match}`;
      await problems.during(match, () => checkRecord(game, tournament, result.record));
      await problems.during(match, () => take(result));
    });
  }
}

function checkRecord(game: Game, { settings }: ArchivedTournament, record: MatchRecord): void {
  const { moveMs, maxTurns, rules } = settings;
  if (record.game !== game.id) throw new InputError(`It is a match of ${record.game}.`);
  // No tournament forgives an illegal move with a pass.
  if (!isDeepStrictEqual(record.settings, { moveMs, maxTurns, rules }) || record.passes !== undefined)
    throw new InputError("Its settings are not the tournament's.");
  const doubt = doubtAbout(record, replayRecord(game, record));
  if (doubt !== null) throw new InputError(doubt);
}
