import { isDeepStrictEqual } from 'node:util';
import { InputError } from '#core/errors.ts';
import type { Manifest } from '#core/ranking/archive.ts';
import { rankTotals, runThatCounts, type TotalRow } from '#core/ranking/totals.ts';
import { printable } from '#core/text/text.ts';
import type { Problems } from './problems.ts';

/** Works out the totals of a contest with adjustments. The standings that they add up are checked with their tournaments. */
export function verifyTotals(manifest: Manifest, problems: Problems): TotalRow[] | undefined {
  const { contest, teams, tournaments, totals } = manifest;
  if (totals === undefined) {
    if (teams.some(({ adjustments }) => adjustments?.length))
      throw new InputError('They are missing, although a team has an adjustment.');
    return undefined;
  }
  const ids = new Map(teams.map(({ id, name }) => [name, id]));
  const runs = tournaments.toSorted((a, b) => b.id - a.id);
  const stages = contest.stages
    .filter(({ weight }) => weight > 0)
    .map(({ key, weight }) => {
      const rows = runThatCounts(runs, key, { withSealed: false })?.standings.filter((row) => !row.reference);
      return {
        weight,
        points: rows && new Map(rows.map(({ team, points }) => [ids.get(team) ?? 0, points])),
      };
    });
  // An archive does not say which of the teams that never played the public may see.
  const listed = new Set(totals.map(({ teamId }) => teamId));
  const expected = rankTotals(
    stages,
    teams
      .filter(({ id }) => listed.has(id) || stages.some(({ points }) => points?.has(id)))
      .map(({ id, name, disqualified = false, adjustments = [] }) => ({
        id,
        name,
        isDisqualified: disqualified,
        adjustments,
      })),
  );
  const published = new Map(totals.map((row) => [row.teamId, row]));
  for (const row of expected)
    if (!isDeepStrictEqual(published.get(row.teamId), row))
      problems.note(
        'Totals',
        `The row of ${printable(row.team)} does not follow from the standings and the adjustments, which give it ${row.total}.`,
      );
  if (totals.length > expected.length) problems.note('Totals', 'They have a row too many.');
  return expected;
}
