// A stage may take the top teams of another, which is its source.
import type { TeamView } from '#api/teams.ts';
import type { TournamentView } from '#api/tournaments.ts';
import { ACTIVE_STATUSES } from '#core/ranking/stages.ts';
import { swapBetween, topTeams } from '#core/ranking/terms.ts';
import type { Tournament } from './tournaments.ts';

/** The run of that stage that the teams come from, or why there is none yet. `siblings` is newest first. */
export function findSource(
  siblings: readonly Tournament[],
  kind: string,
): Tournament | 'no-source' | `no-source.${'active' | 'sealed'}` {
  const run = siblings.find((each) => each.kind === kind && each.status !== 'cancelled');
  if (run === undefined) return 'no-source';
  if (ACTIVE_STATUSES.includes(run.status)) return 'no-source.active';
  return run.sealed ? 'no-source.sealed' : run;
}

/** The run that this one would take its teams from today, as far as the public may know. */
export function findPublishedSource(
  siblings: readonly Tournament[],
  { terms, qualification, status }: Tournament,
): Tournament | undefined {
  if (qualification === null || status === 'cancelled') return undefined;
  return siblings.find(
    (each) => each.kind === terms.from?.kind && each.status === 'finished' && !each.sealed,
  );
}

/** The teams that the source would now send and that did not play, and those that played in their place. */
export function findOutOfDate(
  { terms, qualification }: Tournament,
  source: { view: TournamentView; teams: readonly TeamView[] },
): TournamentView['outOfDate'] {
  const played = source.teams.flatMap(({ id, name }) =>
    qualification?.qualified.includes(id) ? { teamId: id, team: name } : [],
  );
  return swapBetween(
    played,
    topTeams(source.view.standings, Number(terms.from?.top), qualification?.passedOver),
  );
}
