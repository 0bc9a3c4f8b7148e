import { isDeepStrictEqual } from 'node:util';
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
  const nameOf = (teamId: number): string[] =>
    manifest.teams.filter((team) => team.id === teamId).map(({ name }) => name);
  const passedOver = qualification.passedOver.flatMap(nameOf);
  const due = topTeams(source.standings, terms.from.top, (team) => !passedOver.includes(team));
  const qualified = qualification.qualified.flatMap(nameOf);
  const hasPlayed = isDeepStrictEqual(
    entries.flatMap(({ teamId }) => nameOf(teamId)).sort(),
    qualified.toSorted(),
  );
  if (hasPlayed && isDeepStrictEqual(qualified, due)) return false;
  const hasSameDisqualified = isDeepStrictEqual(
    (qualification.disqualified ?? []).flatMap(nameOf).sort(),
    source.standings.flatMap(({ team, disqualified }) => (disqualified ? team : [])).sort(),
  );
  if (hasPlayed && (source.rejudges.length > qualification.revision || !hasSameDisqualified)) return true;
  // Equals that are listed by name change places when one is renamed.
  const ranksOf = (teams: string[]): unknown[] =>
    teams.map((team) => source.standings.find((row) => row.team === team)?.rank);
  if (!hasPlayed || source.terms.listsBySeed || !isDeepStrictEqual(ranksOf(qualified), ranksOf(due)))
    problems.note(
      `Tournament ${id}`,
      `Its seeds are not the top teams of tournament ${source.id}, which are ${due.join(', ')}.`,
    );
  return false;
}
