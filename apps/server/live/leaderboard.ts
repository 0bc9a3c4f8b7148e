import type { LeaderboardEvents } from '#api/live.ts';
import { settingsOf } from '#core/match/settings-schema.ts';
import { readContest, viewContestFor } from '../contests/contests.ts';
import { isOpen } from '../contests/visibility.ts';
import type { Platform } from '../http/platform.ts';
import { readLadder } from '../practice/ladder.ts';
import { listTeams } from '../teams/teams.ts';
import { readSnapshot } from '../tournaments/scoreboard.ts';
import { hidesPractice, viewFor } from '../tournaments/seal.ts';
import { readSummaries } from '../tournaments/summaries.ts';
import { hasAdjustments } from '../tournaments/totals.ts';
import { listTournaments } from '../tournaments/tournaments.ts';
import { closeMatches } from './close-matches.ts';
import { headline, projected } from './headline.ts';

/** A tournament's id, the ladder, or whichever the room most wants to see on the leaderboard or on the projector. */
export type Shown = number | 'ladder' | 'headline' | 'ceremony';

/** With more entries than this, a cross-table is too large to read, to draw and to keep up to date. */
const CROSS_TABLE_ENTRIES = 64;

/** All that the leaderboard shows. It is the public's view for everyone: an organizer's screen may be the projector. */
export async function readLeaderboard(
  platform: Platform,
  contestId: number,
  shown: Shown,
  { isLean, hasCloseMatches }: Record<'isLean' | 'hasCloseMatches', boolean>,
): Promise<LeaderboardEvents> {
  const { db } = platform;
  const contest = await readContest(db, contestId);
  const tournaments = isOpen(contest) ? await listTournaments(db, { contestId }) : [];
  const hasLadder = isOpen(contest) && settingsOf(contest).practice && !hidesPractice(tournaments);
  const tournament =
    shown === 'headline'
      ? headline(tournaments, hasLadder)
      : shown === 'ceremony'
        ? projected(tournaments)
        : tournaments.find(({ id }) => id === shown);
  const snapshot = tournament && (await readSnapshot(db, tournament.id));
  const unsealed = snapshot?.view.sealed ? undefined : snapshot;
  const showsLadder = hasLadder && tournament === undefined && (shown === 'ladder' || shown === 'headline');
  const ladder = showsLadder ? await readLadder(platform, contest) : null;
  const hasGrid = ({ length }: readonly unknown[]): boolean => !isLean || length <= CROSS_TABLE_ENTRIES;
  return {
    contest: {
      ...viewContestFor({ isOrganizer: false }, contest),
      hasLadder,
      ...(tournaments.length > 0 && (await hasAdjustments(db, contestId)) && { hasAdjustments: true }),
      tournaments: await readSummaries(db, tournaments),
      teams: tournaments.length === 0 ? await listTeams(db, contestId, { isOrganizer: false }) : [],
    },
    crossTable: unsealed && hasGrid(unsealed.ranking.entrants) ? unsealed.crossTable() : null,
    closeMatches: hasCloseMatches && unsealed ? await closeMatches(db, unsealed) : [],
    ladder: ladder === null || hasGrid(ladder.standings) ? ladder : { ...ladder, wins: [], draws: [] },
    tournament: snapshot === undefined ? null : viewFor({ isOrganizer: false }, snapshot),
  };
}
