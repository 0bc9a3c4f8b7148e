import { ACTIVE_STATUSES, type LeaderboardEvents } from '#core/api.ts';
import type { Tournament } from '#store/database.ts';
import { settingsOf, viewContest } from '../contests/contests.ts';
import type { Platform } from '../platform.ts';
import { readLadder } from '../practice/ladder.ts';
import { listTeams } from '../teams/teams.ts';
import { summarize } from '../tournaments/summary.ts';

/** A tournament's id, the ladder, or whichever the room most wants to see. */
export type Shown = number | 'ladder' | 'headline';

/** How long Friday's result stays in front before the ladder is back. */
const LINGER_MS = 30 * 60_000;

/** All that the leaderboard page shows, so that it need ask for nothing else. */
export async function readLeaderboard(
  platform: Platform,
  contestId: number,
  shown: Shown,
): Promise<LeaderboardEvents> {
  const { db, scoreboards } = platform;
  const { tournaments, ...contest } = await db.contest.findUniqueOrThrow({
    where: { id: contestId },
    include: { tournaments: { orderBy: { id: 'desc' } } },
  });
  const hasLadder = settingsOf(contest).practice;
  const tournament =
    shown === 'headline' ? headline(tournaments, hasLadder) : tournaments.find(({ id }) => id === shown);
  const snapshot = tournament && (await scoreboards.read(tournament.id));
  const showsLadder = hasLadder && tournament === undefined && typeof shown === 'string';
  return {
    contest: {
      ...viewContest(contest),
      hasLadder,
      tournaments: tournaments.map((each) => summarize(each, tournaments)),
      teams: tournaments.length === 0 ? await listTeams(db, contestId) : [],
    },
    crossTable: snapshot?.crossTable() ?? null,
    ladder: showsLadder ? await readLadder(platform, contest) : null,
    tournament: snapshot?.view ?? null,
  };
}

/** The one being played, else the official result, else the latest. `tournaments` is newest first. */
function headline(tournaments: readonly Tournament[], hasLadder: boolean): Tournament | undefined {
  const active = tournaments.filter(({ status }) => ACTIVE_STATUSES.includes(status));
  const pool = active.length > 0 ? active : tournaments.filter(({ status }) => status === 'finished');
  const best = pool.find(({ kind }) => kind === 'saturday') ?? pool.at(0);
  if (!hasLadder) return best ?? tournaments.at(0);
  const isStale =
    best?.kind === 'friday' && best.finishedAt !== null && Date.now() - best.finishedAt.getTime() > LINGER_MS;
  return isStale ? undefined : best;
}
