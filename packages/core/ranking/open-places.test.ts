import { expect, test } from 'vitest';
import { unrankOpenPlaces } from './open-places.ts';

const entrants = [...'ABCDEF'].map((team) => ({ name: team, teamId: team }));
function pairing(a, b, side = null) {
  const entries = [a, b].map((team) => team && 'ABCDEF'.indexOf(team));
  return { entries, through: side === null ? null : entries[side], note: null };
}
const row = (team, rank, wins, losses) => ({
  team,
  teamId: team,
  rank,
  wins,
  draws: 0,
  losses,
  points: 9 - rank,
});
const shown = (rows, bracket) =>
  unrankOpenPlaces(rows, bracket, entrants).map(({ team, rank, points }) => [team, rank, points]);

test('in the middle of a round, nobody has a rank or points, and a team with no match is not on top', () => {
  const first = [pairing('A', null, 0), pairing('D', 'E', 0), pairing('B', null, 0), pairing('C', 'F')];
  const rows = [
    row('A', 1, 0, 0),
    row('B', 1, 0, 0),
    row('C', 1, 0, 1),
    row('D', 1, 3, 2),
    row('F', 1, 1, 0),
    row('E', 6, 2, 3),
  ];
  expect(shown(rows, [first, [pairing('A', 'D'), pairing('B', null)], [pairing(null, null)]])).toEqual(
    [...'DFCABE'].map((team) => [team, null, undefined]),
  );
});

test('a round that is over gives its losers their ranks and points, and the final gives the rest', () => {
  const semis = [pairing('A', null, 0), pairing('B', 'C', 0)];
  const rows = [row('A', 1, 0, 0), row('B', 1, 2, 0), row('C', 3, 0, 2)];
  expect(shown(rows, [semis, [pairing('A', 'B')]])).toEqual([
    ['B', null, undefined],
    ['A', null, undefined],
    ['C', 3, 6],
  ]);
  expect(unrankOpenPlaces(rows, [semis, [pairing('A', 'B', 0)]], entrants)).toBe(rows);
});
