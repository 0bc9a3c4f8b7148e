import { isDeepStrictEqual } from 'node:util';
import type { TeamId } from '#core/ids.ts';
import type { ArchivedTournament } from '#core/ranking/archive.ts';
import { topTeams } from '#core/ranking/terms.ts';
import type { VerifyContext } from './results.ts';

/**
 * Checks that a tournament has the top teams of the one that it follows, in their order. It gives `true` if it cannot
 * tell, because that one's standings were changed by a later rejudge or disqualification.
 */
export function checkQualification(
  { manifest, problems }: VerifyContext,
  { id, terms, qualification, entries }: ArchivedTournament,
): boolean {
  if (terms.from === undefined || entries.length === 0) return false;
  const source = manifest.tournaments.find(
    (each) => each.id === qualification?.tournament && each.kind === terms.from?.kind,
  );
  if (qualification === undefined || source === undefined) {
    problems.note(`Tournament ${id}`, 'The tournament that its teams came from is missing.');
    return false;
  }
  // An archive's rows have only names. A reference's has no rank, so it needs no id.
  const rows = source.standings.flatMap((row) =>
    manifest.teams.filter(({ name }) => name === row.team).map((team) => ({ ...row, teamId: team.id })),
  );
  const idsOf = (some: readonly { teamId: TeamId }[]): TeamId[] => some.map(({ teamId }) => teamId);
  const areSame = (a: readonly TeamId[], b: readonly TeamId[]): boolean =>
    isDeepStrictEqual(a.toSorted(), b.toSorted());
  const { qualified, passedOver, disqualified = [], revision } = qualification;
  const due = topTeams(rows, terms.from.top, passedOver);
  const teams = entries.filter(({ teamId }) => manifest.teams.some((team) => team.id === teamId));
  const hasPlayed = areSame(idsOf(teams), qualified);
  if (hasPlayed && isDeepStrictEqual(qualified, idsOf(due))) return false;
  const hasSameDisqualified = areSame(disqualified, idsOf(rows.filter((row) => row.disqualified)));
  if (hasPlayed && (source.rejudges.length > revision || !hasSameDisqualified)) return true;
  // Equals that are listed by name change places when one is renamed.
  const hasSameRanks = isDeepStrictEqual(
    qualified.map((teamId) => rows.find((row) => row.teamId === teamId)?.rank),
    due.map(({ rank }) => rank),
  );
  if (!hasPlayed || source.terms.listsBySeed || !hasSameRanks)
    problems.note(
      `Tournament ${id}`,
      `Its seeds are not the top teams of tournament ${source.id}, which are ${due.map(({ team }) => team).join(', ')}.`,
    );
  return false;
}
