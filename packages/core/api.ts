// The answers of the HTTP API, for the server, the site and the command line alike.
import type { Seat, Setting } from './game.ts';
import type { ContestSettings } from './settings.ts';
import type { StandingsRow } from './standings.ts';

export interface ErrorBody {
  error: { code: string; message: string };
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
}

export interface ContestView {
  slug: string;
  name: string;
  game: string;
  settings: ContestSettings;
  registrationOpen: boolean;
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
  team: (TeamView & { contest: string }) | null;
  /** The address to put in links, if the operator gave one. */
  publicUrl: string | null;
}

export interface SubmissionView {
  id: number;
  status: 'checking' | 'accepted' | 'rejected';
  message: string;
  fileName: string;
  receivedAt: string;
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
}

export interface TournamentView extends TournamentSummary {
  contest: string;
  standings: StandingsRow[];
  /** Teams that had signed up by the start but had no accepted strategy. They earn no points. */
  absent: string[];
}

/** `wins[a][b]` is how often `teams[a]` beat `teams[b]`. The teams are in the standings' order. */
export interface CrossTableView {
  teams: string[];
  teamIds: number[];
  wins: number[][];
  draws: number[][];
}

export interface MatchSummary {
  id: number;
  players: [string, string];
  winner: Seat | null;
  reason: string;
}

/** A check or match that the platform has failed to judge. */
export interface Problem {
  kind: 'check' | 'match';
  id: number;
  teams: string[];
  cause: string;
  attempts: number;
  /** It is no longer retried by itself. */
  stuck: boolean;
}

export interface TeamState extends TeamView {
  uploads: number;
  entry: SubmissionView | null;
  latest: SubmissionView | null;
}

/** What organizers see of a contest. */
export interface Overview {
  teams: TeamState[];
  problems: Problem[];
}
