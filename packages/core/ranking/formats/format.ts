import type { ContestSettings } from '../../match/settings.ts';
import type { CrossTable } from '../cross-table.ts';
import type { FormatName } from '../stages.ts';
import type { Measure, Placing } from '../standings.ts';

/** It goes up when a format draws its rounds otherwise. A tournament keeps its own, so that it goes on and verifies as it began. */
export const EDITION = 2;

/** A format, with its size. */
export interface Plan {
  readonly format: FormatName;
  /** Left out, it is the first. */
  readonly edition?: number;
  /** Of a Swiss. */
  readonly rounds?: number;
  /** The whole budget of a rated tournament. */
  readonly matches?: number;
}

/** Who is in a tournament, and on what terms. Entries are known by their index, from 0. */
export interface Field extends Plan {
  readonly settings: Measure & Pick<ContestSettings, 'matchesPerPairing'>;
  readonly seed: number;
  /** The teams' entries, from the top seed down. */
  readonly seeding: readonly number[];
  /** The other entries: references, or house strategies. */
  readonly references: readonly number[];
}

/** Matches between the same entries, numbered from `from`. They change seats after each, and have a new deal after a full turn. */
export interface Fixture {
  readonly entries: readonly number[];
  readonly from: number;
  readonly count: number;
}

/** The matches that a format asks for at one time. It is asked again only when all of them have been played. */
export interface Draw {
  readonly round: number;
  readonly size: number;
  /** A round-robin lists none, since it may have a million matches. It works each one out from its index. */
  readonly fixtures: readonly Fixture[];
}

/** What has been drawn and played. */
export interface Played {
  readonly draws: readonly Draw[];
  readonly results: CrossTable;
  /** Nothing more will be drawn. */
  readonly isOver: boolean;
}

export interface Table {
  /** The entry in each seat. */
  readonly seats: readonly number[];
  /** Matches with the same number have the same opening, or the same luck. */
  readonly deal: number;
}

/** Who plays whom, and how they are ranked. A format reads nothing but its arguments, so that a ranking can be checked. */
export interface Format {
  /** The numbers of seats that it can be played with. */
  readonly seats: 'any' | 'two' | 'two or more';
  /** References may be ranked beside the teams, be only their opponents, or be left out. */
  readonly references: 'listed' | 'opponents' | 'none';
  /** Whether every team meets the same opponents. If not, only a rating compares two teams fairly. */
  readonly isBalanced: boolean;
  /** Its standings follow from its pairings, and so from its draws as well as its results. */
  readonly ranksByPairings?: true;
  /** If it has this many, level pairings go on with these further openings, and its size may grow. */
  readonly extraOpenings?: number;
  /** How many matches it has, as far as is known from these draws. */
  size(field: Field, draws: readonly Draw[]): number;
  /** How many different openings it needs. */
  openings(field: Field): number;
  /** Gives `null` when the tournament is over. */
  nextDraw(field: Field, played: Played): Draw | null;
  /** Gives the match at each index of a draw. By default, these are its fixtures' matches in order. */
  tables?(field: Field): (index: number) => Table;
  /** By entry. */
  place(field: Field, played: Played): Placing[];
}

export function drawOf(round: number, fixtures: readonly Fixture[]): Draw {
  return { round, fixtures, size: fixtures.reduce((sum, { count }) => sum + count, 0) };
}

export function countEntries({ seeding, references }: Field): number {
  return seeding.length + references.length;
}

export function countDrawn(draws: readonly Draw[]): number {
  return draws.reduce((sum, { size }) => sum + size, 0);
}
