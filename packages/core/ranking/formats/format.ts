import type { EntryIndex } from '../../ids.ts';
import type { ContestSettings } from '../../match/settings.ts';
import type { CrossTable } from '../cross-table.ts';
import type { FormatName } from '../stages.ts';
import type { Measure, Placing } from '../standings.ts';

/** It goes up when a format draws its rounds otherwise. A tournament keeps its own, so that it goes on and verifies as it began. */
export const EDITION = 2;

/** A format, with its size. */
export interface FormatChoice {
  readonly format: FormatName;
  /** Left out, it is the first. */
  readonly edition?: number;
  /** These two are the parameters that a format may take. */
  readonly rounds?: number;
  readonly matches?: number;
}

/** Who is in a tournament, and on what terms. */
export interface TournamentPlan extends FormatChoice {
  readonly settings: Measure & Pick<ContestSettings, 'matchesPerPairing'>;
  readonly seed: number;
  /** The teams' entries, from the top seed down. */
  readonly seeding: readonly EntryIndex[];
  /** The other entries: references, or house strategies. */
  readonly references: readonly EntryIndex[];
}

/** Matches between the same entries, numbered from `from`. They change seats after each, and have a new deal after a full turn. */
export interface Fixture {
  readonly entries: readonly EntryIndex[];
  readonly from: number;
  readonly count: number;
}

/** The matches that a format asks for at one time. It is asked again only when all of them have been played. */
export interface Batch {
  readonly round: number;
  readonly size: number;
  /** A round-robin lists none, since it may have a million matches. It works each one out from its index. */
  readonly fixtures: readonly Fixture[];
}

/** What has been drawn and played. */
export interface ResultsSoFar {
  readonly batches: readonly Batch[];
  readonly results: CrossTable;
  /** Nothing more will be drawn. */
  readonly isOver: boolean;
}

export interface Matchup {
  /** The entry in each seat. */
  readonly seats: readonly EntryIndex[];
  /** Matches with the same number have the same opening, or the same luck. */
  readonly deal: number;
}

/** Two entries that meet in a round, and what came of it. */
export interface Pairing {
  /** An entry is `null` until it is known. The second is `null` for a bye. */
  readonly entries: readonly [EntryIndex | null, EntryIndex | null];
  /** How many matches have been drawn for it. */
  readonly matches: number;
  /** The entry that its results favour, once they are all in. */
  readonly winner: EntryIndex | null;
  /** The entry that went on. It differs from `winner` only after a rejudge, since later rounds stand as they were played. */
  readonly through: EntryIndex | null;
  readonly note: (typeof PAIRING_NOTES)[number] | null;
}

export const PAIRING_NOTES = ['bye', 'extended', 'seed', 'rejudged', 'level'] as const;

/** Who plays whom, and how they are ranked. A format reads nothing but its arguments, so that a ranking can be checked. */
export interface Format {
  /** The numbers of seats that it can be played with. */
  readonly seats: 'any' | 'two' | 'two or more';
  /** References may be ranked beside the teams, be only their opponents, or be left out. */
  readonly references: 'listed' | 'opponents' | 'none';
  /** Whether every team meets the same opponents. If not, only a rating compares two teams fairly. */
  readonly isBalanced: boolean;
  /** Every entry meets every other equally often, so the winner's share of wins says how well it played. */
  readonly meetsEveryone?: true;
  /** Those that a stage may give it, or must. With `matches`, the setting `matchesPerPairing` has no effect. */
  readonly parameters?: Partial<Record<'rounds' | 'matches', 'optional' | 'required'>>;
  /** Its standings show ratings, each with its interval. */
  readonly hasRatings?: true;
  /** How many of the first ranks a ceremony reveals at once, since one gives the others away. By default it is 1. */
  readonly revealedLast?: number;
  /** A format has these if its standings follow from its pairings, and not from its results alone. */
  readonly pairings?: {
    readonly shownAs: 'bracket' | 'rounds';
    /** It lists every round, and those that are not drawn yet too. */
    byRound(plan: TournamentPlan, played: ResultsSoFar): Pairing[][];
  };
  /** If it has this many, level pairings go on with these further openings, and its size may grow. */
  readonly extraOpenings?: number;
  /** How many matches it has, as far as is known from these batches. */
  size(plan: TournamentPlan, batches: readonly Batch[]): number;
  /** How many different openings it needs. */
  openings(plan: TournamentPlan): number;
  /** Gives `null` when the tournament is over. */
  nextBatch(plan: TournamentPlan, played: ResultsSoFar): Batch | null;
  /** Gives the match at each index of a batch. By default, these are its fixtures' matches in order. */
  matchups?(plan: TournamentPlan): (index: number) => Matchup;
  /** By entry. */
  place(plan: TournamentPlan, played: ResultsSoFar): Placing[];
}

export function batchOf(round: number, fixtures: readonly Fixture[]): Batch {
  return { round, fixtures, size: fixtures.reduce((sum, { count }) => sum + count, 0) };
}

export function countEntries({ seeding, references }: TournamentPlan): number {
  return seeding.length + references.length;
}

export function countDrawn(batches: readonly Batch[]): number {
  return batches.reduce((sum, { size }) => sum + size, 0);
}
