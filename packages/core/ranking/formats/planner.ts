// From a format's draws to matches that can be played. Archives are verified against this, so it must not change.
import type { Game } from '../../game/game.ts';
import { makeLevelOpenings, openingsOfPairing } from '../../match/openings.ts';
import type { ContestSettings, MatchSettings } from '../../match/settings.ts';
import { deriveSeed, seededRandom, shuffled } from '../../random.ts';
import { countDrawn, type Draw, type Field, type Fixture, type Plan, type Table } from './format.ts';
import { FORMATS } from './index.ts';

/** The matches' own random streams count up from 0, the openings have -2, and the tables -3. */
const STREAMS = { lots: -4, extraOpenings: -5 };

export interface PlannedMatch extends Table {
  readonly round: number;
  readonly seed: number;
  readonly opening: readonly string[];
}

export interface Entrant {
  readonly teamId: number | null;
  /** A house strategy counts as one. */
  readonly isReference: boolean;
}

/** The teams are seeded in the order of `qualified`, which are the ids of those that came from another stage, or else by lot. */
export function makeField(
  { format, edition, rounds, matches, qualified }: Plan & { readonly qualified?: readonly number[] },
  { settings, seed }: Pick<Field, 'settings' | 'seed'>,
  entrants: readonly Entrant[],
): Field {
  const indexes = [...entrants.keys()];
  const teams = indexes.filter((entry) => !entrants[entry].isReference);
  const placeOf = (entry: number): number => Number(qualified?.indexOf(Number(entrants[entry].teamId)));
  const seeding = qualified
    ? teams.toSorted((a, b) => placeOf(a) - placeOf(b))
    : shuffled(teams, seededRandom(seed, STREAMS.lots));
  const references = indexes.filter((entry) => entrants[entry].isReference);
  return { format, edition, rounds, matches, settings, seed, seeding, references };
}

/** Gives the match at each index of the last of these draws. */
export type Planner = (draws: readonly Draw[]) => (index: number) => PlannedMatch;

/** Drawing the openings may take a second or two, so a planner is worth keeping. */
export function makePlanner(
  game: Game,
  field: Field,
  settings: MatchSettings & Pick<ContestSettings, 'openings'>,
): Planner {
  const { seed } = field;
  const format = FORMATS[field.format];
  // Everyone gets the same openings and deals, so nobody is luckier than another.
  const openings = [
    ...openingsOfPairing(game, { ...settings, matchesPerPairing: 2 * format.openings(field) }, seed),
    ...makeLevelOpenings(game, settings, format.extraOpenings ?? 0, deriveSeed(seed, STREAMS.extraOpenings)),
  ];
  const ownTables = format.tables?.(field);
  return (draws) => {
    const { round, fixtures } = draws[draws.length - 1];
    const first = countDrawn(draws.slice(0, -1));
    const tableAt = ownTables ?? tablesOfFixtures(fixtures);
    return (index) => {
      const { seats, deal } = tableAt(index);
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

export function tablesOfFixtures(fixtures: readonly Fixture[]): (index: number) => Table {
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
