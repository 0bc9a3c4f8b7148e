import type { LeaderboardEvents } from '#api/live.ts';
import { ACTIVE_STATUSES } from '#core/ranking/stages.ts';
import { readContest, viewContestFor } from '../contests/contests.ts';
import { settingsOf } from '../contests/settings.ts';
import { isOpen } from '../contests/visibility.ts';
import type { Platform } from '../http/platform.ts';
import { readLadder } from '../practice/ladder.ts';
import { listTeams } from '../teams/teams.ts';
import { readSnapshot } from '../tournaments/scoreboard.ts';
import { hidesPractice, viewFor } from '../tournaments/seal.ts';
import type { Tournament } from '../tournaments/tournaments.ts';
import { listTournaments, summarizeTournament } from '../tournaments/tournaments.ts';
import { closeMatches } from './close-matches.ts';

/** A tournament's id, the ladder, whichever the room most wants to see, or that tournament with its close matches. */
export type Shown = number | 'ladder' | 'headline' | 'ceremony';

/** How long an indicative result stays in front before the ladder is back. */
const LINGER_MS = 30 * 60_000;
/** With more entries than this, a cross-table is too large to read, to draw and to keep up to date. */
const CROSS_TABLE_ENTRIES = 64;

/** All that the leaderboard shows. It is the public's view for everyone: an organizer's screen may be the projector. */
export async function readLeaderboard(
  platform: Platform,
  contestId: number,
  shown: Shown,
  isLean: boolean,
): Promise<LeaderboardEvents> {
  const { db } = platform;
  const contest = await readContest(db, contestId);
  const tournaments = isOpen(contest) ? await listTournaments(db, { contestId }) : [];
  const hasLadder = isOpen(contest) && settingsOf(contest).practice && !hidesPractice(tournaments);
  const isChosen = typeof shown === 'number' || shown === 'ladder';
  const tournament = isChosen
    ? tournaments.find(({ id }) => id === shown)
    : headline(tournaments, hasLadder && shown === 'headline');
  const snapshot = tournament && (await readSnapshot(db, tournament.id));
  const unsealed = snapshot?.view.sealed ? undefined : snapshot;
  const showsLadder = hasLadder && tournament === undefined && (shown === 'ladder' || shown === 'headline');
  const ladder = showsLadder ? await readLadder(platform, contest) : null;
  const hasGrid = ({ length }: readonly unknown[]): boolean => !isLean || length <= CROSS_TABLE_ENTRIES;
  return {
    contest: {
      ...viewContestFor({ isOrganizer: false }, contest),
      hasLadder,
      tournaments: tournaments.map((each) => summarizeTournament(each, tournaments)),
      teams: tournaments.length === 0 ? await listTeams(db, contestId, { isOrganizer: false }) : [],
    },
    entrants: unsealed?.entrants ?? null,
    crossTable: unsealed && hasGrid(unsealed.entrants.teams) ? unsealed.crossTable() : null,
    closeMatches: shown === 'ceremony' && unsealed ? await closeMatches(db, unsealed) : [],
    ladder: ladder === null || hasGrid(ladder.standings) ? ladder : { ...ladder, wins: [], draws: [] },
    tournament: snapshot === undefined ? null : viewFor({ isOrganizer: false }, snapshot),
  };
}

/** Chooses the tournament in play, or else the official result, or else the latest. `tournaments` is newest first. */
function headline(tournaments: readonly Tournament[], hasLadder: boolean): Tournament | undefined {
  const active = tournaments.filter(({ status }) => ACTIVE_STATUSES.includes(status));
  const pool = active.length > 0 ? active : tournaments.filter(({ status }) => status === 'finished');
  const best = pool.find(({ isFinal }) => isFinal) ?? pool.at(0);
  if (!hasLadder) return best ?? tournaments.at(0);
  const isStale =
    best?.isFinal === false && best.finishedAt !== null && Date.now() - best.finishedAt.getTime() > LINGER_MS;
  return isStale ? undefined : best;
}
