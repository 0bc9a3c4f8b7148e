// A stage may take the top teams of another, which is its source.
import { ACTIVE_STATUSES } from '#core/ranking/stages.ts';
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
