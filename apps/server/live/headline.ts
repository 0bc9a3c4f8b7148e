// Which tournament a page shows when its address names none. Each list is newest first.
import { ACTIVE_STATUSES } from '#core/ranking/stages.ts';
import { findSource } from '../tournaments/source.ts';
import type { Tournament } from '../tournaments/tournaments.ts';

/** How long an indicative result stays in front before the ladder is back. */
const LINGER_MS = 30 * 60_000;

/** For the leaderboard: the tournament in play, or else the official result, or else the latest. */
export function headline(tournaments: readonly Tournament[], hasLadder: boolean): Tournament | undefined {
  const best =
    inPlay(tournaments) ?? finalOrLatest(tournaments.filter(({ status }) => status === 'finished'));
  if (!hasLadder) return best ?? tournaments.at(0);
  const isStale =
    best?.isFinal === false && best.finishedAt !== null && Date.now() - best.finishedAt.getTime() > LINGER_MS;
  return isStale ? undefined : best;
}

/** For the projector: the same, but sealed results come before open ones, in the order in which they were played. */
export function projected(tournaments: readonly Tournament[]): Tournament | undefined {
  const sealed = tournaments.filter(
    (each) => each.sealed && each.status === 'finished' && latestRun(tournaments, each.kind) === each,
  );
  return inPlay(tournaments) ?? sealed.at(-1) ?? headline(tournaments, false);
}

/** A tournament that waits for another stage has nothing to show, so that stage is shown in its place. */
function inPlay(tournaments: readonly Tournament[]): Tournament | undefined {
  const awaitedBy = ({ status, terms: { from } }: Tournament): Tournament | undefined =>
    status === 'preparing' && from && typeof findSource(tournaments, from.kind) === 'string'
      ? latestRun(tournaments, from.kind)
      : undefined;
  const active = tournaments.filter(({ status }) => ACTIVE_STATUSES.includes(status));
  return (
    finalOrLatest(active.filter((each) => awaitedBy(each) === undefined)) ??
    active.map(awaitedBy).find((run) => run?.status === 'finished')
  );
}

function latestRun(tournaments: readonly Tournament[], kind: string): Tournament | undefined {
  return tournaments.find((each) => each.kind === kind && each.status !== 'cancelled');
}

function finalOrLatest(tournaments: readonly Tournament[]): Tournament | undefined {
  return tournaments.find(({ isFinal }) => isFinal) ?? tournaments.at(0);
}
