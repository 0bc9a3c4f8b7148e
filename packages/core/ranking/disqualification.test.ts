import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { planOfTournament, simulate, upTo } from '../../../test/support/simulation.ts';
import { deriveSeed } from '../random.ts';
import { CrossTable } from './cross-table.ts';
import { standingsOf } from './points.ts';

/** The standings of a tournament that was played whole, once these entries are disqualified. */
function standingsWithout(plan, { batches, matches }, names, disqualified) {
  const results = new CrossTable(names.length, disqualified);
  for (const { seats, result } of matches) results.add(seats, result);
  const ranking = {
    plan,
    entrants: names.map((name) => ({ name, teamId: Number(name) })),
    settings: { pointsByRank: null },
    isFinal: true,
    status: 'finished',
  };
  return standingsOf(ranking, { batches, results: results.copy() });
}

/** A result that depends only on who plays and on the deal, with many draws and ties. */
const between =
  (names, luck) =>
  ({ seats, deal }) => {
    const showings = seats.map(
      (_, seat) =>
        deriveSeed(seats.map((each) => Number(names[each])).reduce(deriveSeed, luck + deal), seat) % 3,
    );
    const ranks = showings.map((own) => 1 + showings.filter((other) => other > own).length);
    return { winner: ranks.indexOf(1) === ranks.lastIndexOf(1) ? ranks.indexOf(1) : null, ranks };
  };
const someOf = fc.integer({ min: 4, max: 12 }).chain((teams) =>
  fc.record({
    teams: fc.constant(teams),
    out: fc.subarray(upTo(teams), { minLength: 1, maxLength: teams - 2 }),
    luck: fc.nat(),
  }),
);

test('in a round-robin, the others have the rows of the same tournament without them', () => {
  fc.assert(
    fc.property(someOf, ({ teams, out, luck }) => {
      const standingsOfField = (names, disqualified) => {
        const plan = planOfTournament({
          format: 'round-robin',
          teams: names.length,
          settings: { matchesPerPairing: 4 },
        });
        return standingsWithout(plan, simulate(plan, between(names, luck)), names, disqualified);
      };
      const names = upTo(teams).map(String);
      const rows = standingsOfField(names, out);
      expect(rows.slice(0, -out.length)).toEqual(
        standingsOfField(
          names.filter((_, entry) => !out.includes(entry)),
          [],
        ),
      );
      expect(rows.slice(-out.length)).toMatchObject(
        out.map((entry) => ({ team: names[entry], rank: null, disqualified: true })),
      );
      expect(rows.slice(-out.length).some((row) => 'points' in row)).toBe(false);
    }),
  );
});

test.each(['swiss', 'knockout'])('in a %s, each team moves up past those that were ahead of it', (format) => {
  fc.assert(
    fc.property(someOf, ({ teams, out, luck }) => {
      const [plan, names] = [planOfTournament({ format, teams }), upTo(teams).map(String)];
      const played = simulate(plan, between(names, luck));
      const before = standingsWithout(plan, played, names, []);
      const gone = before.filter(({ team }) => out.includes(Number(team)));
      expect(standingsWithout(plan, played, names, out).slice(0, -out.length)).toMatchObject(
        before
          .filter((row) => !gone.includes(row))
          .map(({ team, rank }) => ({ team, rank: rank - gone.filter((row) => row.rank < rank).length })),
      );
    }),
  );
});

test('where every table had the disqualified team, the matches stand and the others move up', () => {
  const plan = planOfTournament({ format: 'round-robin', teams: 4, settings: { seats: 4 } });
  const inOrder = ({ seats }) => ({ winner: seats.indexOf(0), ranks: seats.map((entry) => entry + 1) });
  const rows = standingsWithout(plan, simulate(plan, inOrder), [...'ABCD'], [0]);
  expect(rows.map(({ team, rank }) => `${team} ${rank}`)).toEqual(['B 1', 'C 2', 'D 3', 'A null']);
});

test('in a rated tournament, a team that met only the disqualified one keeps its results', () => {
  const plan = planOfTournament({ format: 'rated', teams: 4, matches: 4 });
  const played = simulate(plan, ({ seats }) => ({ winner: seats.indexOf(Math.min(...seats)) }));
  const victim = played.matches.find(({ seats }) => seats.includes(0)).seats.find((entry) => entry !== 0);
  const rows = standingsWithout(plan, played, [...'ABCD'], [victim]);
  expect(rows.find(({ team }) => team === 'A')).toMatchObject({ rank: 1, wins: 2 });
});
