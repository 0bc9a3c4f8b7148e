// A stage may take the top teams of another, which is its source.

import type { TournamentView } from '#api/tournaments.ts';
import { ACTIVE_STATUSES } from '#core/ranking/stages.ts';
import type { TeamRow } from '#core/ranking/standings.ts';
import { swapBetween, topTeams } from '#core/ranking/terms.ts';
import type { Team } from '#store/database.ts';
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

export type ListedTeam = Pick<Team, 'id' | 'number' | 'name' | 'withdrawnAt' | 'disqualified'>;

/** A run of the source, as it stands today. */
interface Source {
  readonly tournament: Tournament;
  readonly view: { readonly standings: readonly TeamRow[] };
  readonly teams: readonly ListedTeam[];
}

/**
 * The teams that the source would now send and that did not play, and those that played in their place.
 * A team that was disqualified after it went through keeps its place, since its matches there stand.
 */
export function findSwap({ terms, qualification }: Tournament, source: Source): TournamentView['outOfDate'] {
  if (qualification === null) return null;
  const { qualified, passedOver, disqualified: wereDisqualified = [] } = qualification;
  const disqualified = source.teams.flatMap((team) => (team.disqualified === null ? [] : team.id));
  const hasSameResults =
    source.tournament.id === qualification.tournament &&
    source.tournament.revision === qualification.revision;
  if (hasSameResults && wereDisqualified.every((id) => disqualified.includes(id))) return null;

  const played = source.teams.filter(({ id }) => qualified.includes(id) && !disqualified.includes(id));
  const gone = source.teams.filter(({ id, withdrawnAt }) => withdrawnAt !== null && !qualified.includes(id));
  const places = Number(terms.from?.top) - (qualified.length - played.length);
  return swapBetween(
    played.map(({ id, name }) => ({ teamId: id, team: name })),
    topTeams(source.view.standings, places, [...passedOver, ...gone.map(({ id }) => id)]),
  );
}
