// The answers of the routes that are for organizers alone.

import type { MatchSummary, SubmissionView, TeamView, TournamentKind } from './api.ts';
import type { StandingsRow } from './ranking/standings.ts';
import type { Storage } from './service.ts';

/** What the platform has failed to judge. */
export interface Problem {
  kind: 'check' | 'match' | 'friendly';
  id: number;
  teams: string[];
  cause: string;
  attempts: number;
  /** It is no longer retried by itself. */
  stuck: boolean;
}

export interface TeamState extends TeamView {
  withdrawn: boolean;
  uploads: number;
  entry: SubmissionView | null;
  latest: SubmissionView | null;
}

/** A scheduled start that started nothing. It is listed until that day is started or scheduled again. */
export interface SkippedStart {
  kind: TournamentKind;
  at: string;
  reason: string;
}

/** What organizers see of a contest. */
export interface Overview {
  teams: TeamState[];
  problems: Problem[];
  skippedStarts: SkippedStart[];
}

/** A new team has an id and a token once the roster is applied. */
export interface RosterTeam {
  id?: number;
  number: number;
  name: string;
  isNew: boolean;
  /** The roster gave it no number, so Joute chose one. */
  isNumberChosen?: true;
  token?: string;
}

export interface CollectedRow {
  fileName: string;
  team: TeamView | null;
  /** Only `new` and `replaces` are submitted. */
  fate:
    | 'new'
    | 'replaces'
    | 'unchanged'
    | 'outdated'
    | 'repeated'
    | 'ambiguous'
    | 'too-large'
    | 'withdrawn'
    | 'no-team'
    | 'misnamed';
  submission?: number;
}

/** What a team's entry is much like. */
export interface Lookalike {
  teamId: number;
  kind: 'starter' | 'house' | 'sample' | 'team';
  name: string;
  /** Up to 1. */
  likeness: number;
}

/** What is for the teacher to judge among the entries. */
export interface Flags {
  lookalikes: Lookalike[];
  /** Teams whose entry imports `joute/search`, and was accepted before the contest turned it off. */
  forbiddenSearch: number[];
}

export interface Forecast {
  matches: number;
  pairings: number;
  /** How many of them have already played a match, and so have a measured time. */
  pairingsTimed: number;
  coreMs: number;
  /** If every match ran to the cap, and every decision took its whole budget. */
  worstCoreMs: number;
  cores: number;
  /** `null` with no worker. */
  durationMs: number | null;
}

export interface RejudgeView {
  id: number;
  status: 'open' | 'applied' | 'discarded';
  subject: string;
  createdAt: string;
  matchesDone: number;
  matchesTotal: number;
  /** The matches that ended otherwise. */
  changes: Record<'before' | 'after', MatchSummary>[];
  preview: Record<'before' | 'after', StandingsRow[]> | null;
}

export interface WorkerView {
  name: string;
  jobs: number;
  busy: number;
  judged: number;
  isPresent: boolean;
  /** Why it cannot run strategies. It takes no work until it can. */
  problem: string | null;
}

export interface QueueView {
  workers: WorkerView[];
  waiting: Record<'checks' | 'requests' | 'matches' | 'practice', number>;
  stuck: number;
  isReachable: boolean;
  storage: Storage;
}

export type AuditAction =
  | 'sign-in'
  | `${'make' | 'change'}-contest`
  | `${'add' | 'change'}-team`
  | 'import-roster'
  | 'make-cards'
  | 'reissue-token'
  | 'collect'
  | 'read-source'
  | `start-${TournamentKind}`
  | 'skip-start'
  | 'pause'
  | 'resume'
  | 'cancel'
  | 'retry'
  | `${'open' | 'apply' | 'discard'}-rejudge`
  | 'reveal'
  | 'download-archive';

export interface AuditPage {
  entries: { id: number; action: AuditAction; subject: string; actor: string; at: string }[];
  nextCursor: string | null;
}
