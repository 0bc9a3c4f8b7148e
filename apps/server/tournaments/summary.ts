import type { TournamentSummary } from '#core/api.ts';
import type { Tournament } from '#store/database.ts';

/** `siblings` are the tournaments of the same contest. */
export function summarize(tournament: Tournament, siblings: readonly Tournament[]): TournamentSummary {
  const { id, kind, status, matchesDone, matchesTotal, startedAt, reason, sealed } = tournament;
  const replaced =
    status === 'finished' &&
    siblings.some((other) => other.kind === kind && other.status === 'finished' && other.id > id);
  return {
    id,
    kind,
    status,
    matchesDone,
    matchesTotal,
    startedAt: startedAt.toISOString(),
    reason,
    replaced,
    sealed,
  };
}
