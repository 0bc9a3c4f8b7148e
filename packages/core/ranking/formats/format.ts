import type { Game } from '../../game/game.ts';
import type { ContestSettings, MatchSettings } from '../../match/settings.ts';
import type { CrossTable } from '../cross-table.ts';
import type { Measure, RankedRow } from '../standings.ts';

/** A tournament as it stands. Its entries are known by their index in `results`. */
export interface TournamentState {
  readonly game: Game;
  readonly settings: Pick<ContestSettings, keyof MatchSettings | 'openings' | 'matchesPerPairing'>;
  readonly seed: number;
  readonly results: CrossTable;
  /** How many matches the format has already asked for. */
  readonly matchesPlanned: number;
}

export interface PlannedMatch {
  /** The entry in each seat. */
  readonly seats: readonly number[];
  readonly seed: number;
  readonly opening: readonly string[];
  /** Matches with the same number have the same luck. */
  readonly deal: number;
}

/** Who plays whom, and how they are ranked. A format reads nothing but its arguments, so that a ranking can be checked. */
export interface Format {
  /** The matches to add, given the results so far. */
  nextMatches(state: TournamentState): PlannedMatch[];
  standings(teams: readonly string[], results: CrossTable, measure: Measure): RankedRow[];
}
