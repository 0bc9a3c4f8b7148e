// From a format's batches to matches that can be played. Archives are verified against this, so it must not change.

import type { Game } from '../../game/game.ts';
import type { TeamId } from '../../ids.ts';
import { makeLevelOpenings, openingsOfPairing } from '../../match/openings.ts';
import type { ContestSettings, MatchSettings } from '../../match/settings.ts';
import { deriveSeed, seededRandom, shuffled } from '../../random.ts';
import {
  type Batch,
  countDrawn,
  type Fixture,
  type FormatChoice,
  type Matchup,
  type TournamentPlan,
} from './format.ts';
import { FORMATS } from './index.ts';

/** The matches' own random streams count up from 0, the openings have -2, and the tables -3. */
const STREAMS = { lots: -4, extraOpenings: -5 };

export interface PlannedMatch extends Matchup {
  readonly round: number;
  readonly seed: number;
  readonly opening: readonly string[];
}

export interface Entrant {
  readonly name: string;
  /** A house strategy has none. */
  readonly teamId: TeamId | null;
  /** A house strategy counts as one. */
  readonly isReference: boolean;
}

/** The teams are seeded in the order of `qualified`, which are the ids of those that came from another stage, or else by lot. */
export function makePlan(
  { format, edition, rounds, matches, qualified }: FormatChoice & { readonly qualified?: readonly TeamId[] },
  { settings, seed }: Pick<TournamentPlan, 'settings' | 'seed'>,
  entrants: readonly Entrant[],
): TournamentPlan {
  const indexes = [...entrants.keys()];
  const teams = indexes.filter((entry) => !entrants[entry].isReference);
  const placeOf = (entry: number): number => Number(qualified?.indexOf(Number(entrants[entry].teamId)));
  const seeding = qualified
    ? teams.toSorted((a, b) => placeOf(a) - placeOf(b))
    : shuffled(teams, seededRandom(seed, STREAMS.lots));
  const references = indexes.filter((entry) => entrants[entry].isReference);
  return { format, edition, rounds, matches, settings, seed, seeding, references };
}

/** Gives the match at each index of the last of these batches. */
export type Planner = (batches: readonly Batch[]) => (index: number) => PlannedMatch;

/** Drawing the openings may take a second or two, so a planner is worth keeping. */
export function makePlanner(
  game: Game,
  plan: TournamentPlan,
  settings: MatchSettings & Pick<ContestSettings, 'openings'>,
): Planner {
  const { seed } = plan;
  const format = FORMATS[plan.format];
  // Everyone gets the same openings and deals, so nobody is luckier than another.
  const openings = [
    ...openingsOfPairing(game, { ...settings, matchesPerPairing: 2 * format.openings(plan) }, seed),
    ...makeLevelOpenings(game, settings, format.extraOpenings ?? 0, deriveSeed(seed, STREAMS.extraOpenings)),
  ];
  const ownMatchups = format.matchups?.(plan);
  return (batches) => {
    const { round, fixtures } = batches[batches.length - 1];
    const first = countDrawn(batches.slice(0, -1));
    const matchupAt = ownMatchups ?? matchupsOfFixtures(fixtures);
    return (index) => {
      const { seats, deal } = matchupAt(index);
      return {
        seats,
        round,
        seed: matchSeed(seed, first + index),
        opening: openings[deal % openings.length],
        deal: game.hasChance ? deal : 0,
      };
    };
  };
}

export function matchupsOfFixtures(fixtures: readonly Fixture[]): (index: number) => Matchup {
  let [at, first] = [0, 0];
  // Indexes are asked for in order, so each search goes on from the last.
  return (index) => {
    if (index < first) [at, first] = [0, 0];
    while (index >= first + fixtures[at].count) first += fixtures[at++].count;
    const { entries, from } = fixtures[at];
    const number = from + index - first;
    return {
      seats: entries.map((_, seat) => entries[(seat + number) % entries.length]),
      deal: Math.floor(number / entries.length),
    };
  };
}

/** Halved to fit a signed column. */
function matchSeed(tournamentSeed: number, index: number): number {
  return deriveSeed(tournamentSeed, index) >>> 1;
}
