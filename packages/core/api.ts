// The answers of the HTTP API, for the server, the site and the command line alike.

import type { Seat, Setting } from './game/game.ts';
import type { FriendlyStatus, Purpose } from './match/friendly.ts';
import type { MatchRecord } from './match/record.ts';
import type { ContestSettings } from './match/settings.ts';
import type { Comparison } from './ranking/comparison.ts';
import type { StandingsRow } from './ranking/standings.ts';

/** Enough to say in any language what is wrong with a request's field. */
export interface InvalidField {
  /** Such as `settings.moveMs`. */
  field: string;
  /** Such as `too_big`. */
  problem: string;
  limit?: number;
}

export interface ErrorBody {
  error: { code: string; message: string; params?: InvalidField };
}

export interface GameSummary {
  id: string;
  name: string;
  maxTurns: number;
  settings: (Setting & { name: string })[];
}

export interface GameView extends GameSummary {
  /** The rule page, in Markdown. */
  rules: string;
  checkOpponent: string;
  /** The house strategies' names. */
  house: string[];
}

/** A tsconfig's options, and the files that they refer to. */
export interface EditorTypes {
  options: object;
  files: Record<string, string>;
  /** TypeScript's errors in another language than English. */
  messages?: Record<string, string>;
}

export interface SettingsView extends ContestSettings {
  /** The same as `openings === 'paired'`. */
  readonly pairedOpenings: boolean;
}

export interface ContestView {
  slug: string;
  name: string;
  game: string;
  settings: SettingsView;
  registrationOpen: boolean;
  /** Its Saturdays start sealed. */
  sealed: boolean;
  schedule: { timeZone: string } & Record<'deadline' | TournamentKind, string | null>;
}

export interface TeamView {
  id: number;
  number: number;
  name: string;
}

export interface TeamWithToken extends TeamView {
  token: string;
}

export interface SessionView {
  organizer: boolean;
  team: (TeamView & { contest: string; withdrawn: boolean }) | null;
  /** The browser holds a link that no longer works. */
  isRevoked: boolean;
  /** The server's clock, which decides the deadline. */
  now: string;
  /** The address to put in links, if the operator gave one. */
  publicUrl: string | null;
}

export interface SubmissionView {
  id: number;
  status: 'checking' | 'accepted' | 'rejected';
  message: string;
  /** What may lose it matches, though it was accepted. */
  warnings: string[];
  /** For each warning, the key of the friendly that shows it, or `null`. */
  warningReplays: (string | null)[];
  fileName: string;
  receivedAt: string;
  sha256: string;
  /** In the line for its check: 1 is next, and 0 is being checked. */
  place: number | null;
}

export type TournamentKind = 'friday' | 'saturday';
export type TournamentStatus = 'preparing' | 'running' | 'paused' | 'finished' | 'cancelled';
export const ACTIVE_STATUSES: TournamentStatus[] = ['preparing', 'running', 'paused'];

export interface TournamentSummary {
  id: number;
  kind: TournamentKind;
  status: TournamentStatus;
  matchesDone: number;
  matchesTotal: number;
  startedAt: string;
  /** Why it was cancelled. */
  reason: string | null;
  /** A later tournament of the same kind has finished. */
  replaced: boolean;
  sealed: boolean;
}

export interface TournamentView extends TournamentSummary {
  contest: string;
  standings: StandingsRow[];
  entries: number;
  /** Finished matches that differ in who sat where, or in their moves. `null` while it is sealed from the caller. */
  distinctMatches: number | null;
  /** How many rows of the standings the public sees, from the last. */
  revealed: number;
  /** Teams that had signed up by the start but had no accepted strategy. They earn no points. */
  absent: string[];
  /** Teams that were left out because they had withdrawn. */
  withdrawn: string[];
  /** While it is preparing: the teams whose upload has yet to be checked. */
  waitingFor: string[];
}

/** `wins[a][b]` is how often `teams[a]` beat `teams[b]`. The teams are in the standings' order. */
export interface CrossTableView {
  teams: string[];
  teamIds: number[];
  wins: number[][];
  draws: number[][];
}

export interface LadderRow extends StandingsRow {
  /** A team's id, or `house-` and a name. */
  id: string;
  house: boolean;
}

export interface LadderView extends Pick<CrossTableView, 'wins' | 'draws'> {
  matchesDone: number;
  matchesTotal: number;
  standings: LadderRow[];
}

/** The events of the leaderboard page. At most one of `tournament` and `ladder` is shown. */
export type LeaderboardEvents = {
  contest: ContestView & { hasLadder: boolean; tournaments: TournamentSummary[]; teams: TeamView[] };
  tournament: TournamentView | null;
  crossTable: CrossTableView | null;
  ladder: LadderView | null;
  closeMatches: MatchSummary[];
};

/** Who has a seat in a friendly. `name` is the team's, or the house strategy's. */
export interface Side {
  kind: 'upload' | 'draft' | 'human' | 'house';
  name: string;
  /** A team's uploads count from 1. */
  version?: number;
}

export interface FriendlySummary {
  key: string;
  purpose: Purpose;
  status: FriendlyStatus;
  /** Of the team that it is played for. */
  seat: Seat;
  sides: [Side, Side];
  winner: Seat | null;
  reason: string;
  changedAt: string;
}

export interface FriendlyView extends FriendlySummary {
  contest: string;
  isOwn: boolean;
  record: MatchRecord;
  /** Why a draft was refused. */
  message: string;
  /** In the line: 1 is next, and 0 is being played. */
  place: number | null;
  /** The platform failed to play it, and has given up. */
  stuck: boolean;
  /** How many of its earlier turns the strategy was not shown again before its last decision. */
  forgotten: number;
}

export interface PracticeReport {
  /** Against the team's previous entry, once those matches are played. */
  comparison: Comparison | null;
  matches: FriendlySummary[];
}

export interface MatchSummary {
  id: number;
  players: [string, string];
  winner: Seat | null;
  reason: string;
}

export interface MatchView extends MatchRecord {
  contest: string;
  tournament: number;
  /** This result does not count: that match's does. */
  countsInstead?: number;
  /** The matches that hold the results which rejudges replaced. */
  earlierResults?: number[];
}
