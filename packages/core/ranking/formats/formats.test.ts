import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { planOfTournament, simulate, upTo } from '../../../../test/support/simulation.ts';
import { deriveSeed } from '../../random.ts';
import { FORMATS } from './index.ts';
import { bracketOf, EXTRA_OPENINGS } from './knockout.ts';
import { makePlan } from './planner.ts';
import { byeOf } from './swiss.ts';

/** A result that depends only on the match, with many draws and level pairings. */
const anyhow =
  (luck) =>
  ({ seats, deal }) => {
    const showings = seats.map((_, seat) => deriveSeed(seats.reduce(deriveSeed, luck + deal), seat) % 3);
    const ranks = showings.map((own) => 1 + showings.filter((other) => other > own).length);
    return { winner: ranks.indexOf(1) === ranks.lastIndexOf(1) ? ranks.indexOf(1) : null, ranks };
  };
/** The lower index always wins. */
const asSeeded = ({ seats }) => ({ winner: seats.indexOf(Math.min(...seats)) });
const pairOf = ({ seats }) => String(seats.toSorted((a, b) => a - b));
const teams = fc.integer({ min: 2, max: 20 });
const perPairing = fc.integer({ min: 1, max: 4 });

test.each([
  { format: 'round-robin' },
  { format: 'swiss' },
  { format: 'knockout' },
  { format: 'rated', matches: 101 },
  { format: 'rated', matches: 101, settings: { seats: 3 }, references: 1 },
  { format: 'gauntlet', references: 2 },
  { format: 'gauntlet', references: 2, settings: { seats: 3 } },
])('%o has the size that it says, whatever order its results come in', (choice) => {
  fc.assert(
    fc.property(teams, fc.nat(), (teams, seed) => {
      const plan = planOfTournament({ ...choice, teams, seed });
      const first = simulate(plan, anyhow(seed));
      const second = simulate(plan, anyhow(seed), (matches) => matches.toReversed());
      expect(second.batches).toEqual(first.batches);
      expect(second.standings).toEqual(first.standings);
      expect(first.matches).toHaveLength(FORMATS[choice.format].size(plan, first.batches));
      expect(first.standings.filter(({ rank }) => rank !== null)).toHaveLength(teams);
      if (choice.format !== 'round-robin')
        expect(first.standings.find(({ rank }) => rank === 1).points).toBe(8);
    }),
    { numRuns: 25 },
  );
});

test('seeds follow the earlier stage, or else a lot in which each team is first about as often', () => {
  const entrants = [7, 8, 9].map((teamId) => ({ teamId, isReference: false }));
  const seedsOf = (seed, qualified) =>
    makePlan({ format: 'knockout', qualified }, { seed, settings: {} }, entrants).seeding;
  expect(seedsOf(1, [9, 7, 8])).toEqual([2, 0, 1]);
  const firsts = Map.groupBy(upTo(900), (seed) => seedsOf(seed)[0]);
  for (const entry of upTo(3)) expect(firsts.get(entry).length).toBeGreaterThan(250);
});

describe('a Swiss', () => {
  test('never repeats a pairing or a bye, and has everyone in each round, however many rounds it has', () => {
    fc.assert(
      fc.property(
        teams,
        fc.integer({ min: 1, max: 21 }),
        perPairing,
        fc.nat(),
        (teams, rounds, matchesPerPairing, seed) => {
          const { batches, matches, standings } = simulate(
            planOfTournament({ format: 'swiss', teams, rounds, settings: { matchesPerPairing } }),
            anyhow(seed),
          );
          expect(batches).toHaveLength(Math.min(rounds, teams - 1 + (teams % 2)));
          for (const pairing of Map.groupBy(matches, pairOf).values())
            expect(pairing).toHaveLength(matchesPerPairing);
          const byes = batches.flatMap(({ fixtures }) =>
            upTo(teams).filter((entry) => !fixtures.some(({ entries }) => entries.includes(entry))),
          );
          expect(new Set(byes).size).toBe((teams % 2) * batches.length);
          expect(byes).toHaveLength((teams % 2) * batches.length);
          expect(standings.reduce((sum, row) => sum + row.pairingPoints, 0)).toBe(
            Math.ceil(teams / 2) * batches.length,
          );
        },
      ),
      { numRuns: 400 },
    );
  });

  test('pairs the halves and then the equals, gives the bye to the lowest, and breaks ties by Buchholz', () => {
    const { batches, standings } = simulate(
      planOfTournament({ format: 'swiss', teams: 5, rounds: 2 }),
      asSeeded,
    );
    expect(batches.map(({ fixtures }) => fixtures.map(({ entries }) => entries.toSorted().join('')))).toEqual(
      [
        ['02', '13'],
        ['04', '12'],
      ],
    );
    expect(
      standings.map(({ rank, team, pairingPoints, buchholz }) => [rank, team, pairingPoints, buchholz]),
    ).toEqual([
      [1, '0', 2, 1],
      [1, '1', 2, 1],
      [3, '3', 1, 3],
      [3, '4', 1, 3],
      [5, '2', 0, 4],
    ]);
  });

  test('of 7 to 10 teams rests the lowest team that has not rested, and leaves one team unbeaten', () => {
    fc.assert(
      fc.property(fc.integer({ min: 7, max: 10 }), fc.nat(), (teams, seed) => {
        const strength = (entry) => deriveSeed(seed, entry);
        const play = ({ seats }) => ({ winner: Number(strength(seats[1]) > strength(seats[0])) });
        const plan = planOfTournament({ format: 'swiss', teams });
        const { batches, standings } = simulate(plan, play);
        expect(standings.filter(({ losses }) => losses === 0)).toHaveLength(1);
        if (teams % 2 === 0) return;
        const byes = batches.flatMap((batch) => byeOf(plan, batch));
        for (const round of [1, 2]) {
          const { order } = simulate({ ...plan, rounds: round }, play);
          expect(byes[round]).toBe(order.findLast((entry) => !byes.slice(0, round).includes(entry)));
        }
      }),
    );
  });

  test('gives a pairing to the higher total where scores rank, though it won fewer matches', () => {
    const plan = planOfTournament({
      format: 'swiss',
      teams: 2,
      settings: { matchesPerPairing: 3, rankBy: 'score' },
    });
    const play = ({ seats, deal }) => {
      const scores = seats.map((entry) => (entry === 1 ? [-1, 5][deal] : 0));
      return { winner: scores.indexOf(Math.max(...scores)), scores };
    };
    expect(simulate(plan, play).standings[0]).toMatchObject({
      team: '1',
      wins: 1,
      losses: 2,
      pairingPoints: 1,
    });
  });
});

describe('a knockout', () => {
  test('gives the byes to the top seeds, and keeps the best apart until the end', () => {
    fc.assert(
      fc.property(fc.integer({ min: 2, max: 70 }), (teams) => {
        const { matches, standings } = simulate(planOfTournament({ format: 'knockout', teams }), asSeeded);
        const byes = 2 ** Math.ceil(Math.log2(teams)) - teams;
        const inFirstRound = new Set(
          matches.filter(({ round }) => round === 1).flatMap(({ seats }) => seats),
        );
        expect(upTo(teams).filter((entry) => !inFirstRound.has(entry))).toEqual(upTo(byes));
        expect(standings.map(({ team, rank }) => [Number(team), rank])).toEqual(
          upTo(teams).map((entry) => [entry, entry === 0 ? 1 : 2 ** Math.floor(Math.log2(entry)) + 1]),
        );
      }),
    );
  });

  test('plays on only while a pairing is level, each time with a new opening from both seats, and never lets a loser through', () => {
    fc.assert(
      fc.property(teams, perPairing, fc.nat(), (teams, matchesPerPairing, seed) => {
        const { matches, standings } = simulate(
          planOfTournament({ format: 'knockout', teams, settings: { matchesPerPairing } }),
          anyhow(seed),
        );
        const rankOf = (entry) => standings.find(({ team }) => team === String(entry)).rank;
        const pairings = [...Map.groupBy(matches, pairOf).values()];
        expect(pairings).toHaveLength(teams - 1);
        for (const pairing of pairings) {
          const [a, b] = pairing[0].seats.toSorted((x, y) => x - y);
          const leadAfter = (count) =>
            pairing
              .slice(0, count)
              .reduce(
                (lead, { seats, result }) =>
                  lead + (result.winner === null ? 0 : seats[result.winner] === a ? 1 : -1),
                0,
              );
          for (let count = matchesPerPairing; count < pairing.length; count += 2) {
            const [first, second] = pairing.slice(count);
            expect([leadAfter(count), second.deal, second.seats]).toEqual([
              0,
              first.deal,
              first.seats.toReversed(),
            ]);
            expect(first.deal).toBe(pairing[count - 1].deal + 1);
          }
          const lead = leadAfter(pairing.length);
          if (lead === 0) expect(pairing).toHaveLength(matchesPerPairing + 2 * EXTRA_OPENINGS);
          expect(rankOf(a) < rankOf(b)).toBe(lead >= 0);
        }
      }),
    );
  });

  test('keeps its later rounds as they were played when a result is changed afterwards', () => {
    const plan = planOfTournament({ format: 'knockout', teams: 4, settings: { matchesPerPairing: 1 } });
    const { batches, results } = simulate(plan, asSeeded);
    results.add([0, 3], { winner: 0 }, -1);
    results.add([0, 3], { winner: 1 });
    const [[semiFinal], [final]] = bracketOf(plan, { batches, results, isOver: true });
    expect([semiFinal.winner, semiFinal.through, final.through]).toEqual([3, 0, 0]);
  });
});

test('a gauntlet has each team against each reference, from every seat, and never against another team', () => {
  fc.assert(
    fc.property(
      teams,
      fc.integer({ min: 1, max: 3 }),
      fc.integer({ min: 2, max: 4 }),
      (teams, references, seats) => {
        const { matches, standings } = simulate(
          planOfTournament({
            format: 'gauntlet',
            teams,
            references,
            settings: { seats, matchesPerPairing: 4 },
          }),
          anyhow(1),
        );
        const places = matches.map((match) =>
          match.seats.flatMap((entry, seat) =>
            entry < teams ? `${entry} ${seat} ${Math.max(...match.seats)}` : [],
          ),
        );
        expect(places.every(({ length }) => length === 1)).toBe(true);
        const counts = [...Map.groupBy(places, String).values()].map(({ length }) => length);
        expect(counts).toEqual(new Array(teams * references * seats).fill(Math.ceil(4 / seats)));
        expect(standings).toHaveLength(teams);
      },
    ),
    { numRuns: 30 },
  );
});

test('a rated tournament spends exactly its budget, on whole turns of the seats, and leaves nobody out', () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 4, max: 20 }),
      fc.integer({ min: 2, max: 4 }),
      fc.nat(200),
      fc.nat(),
      (teams, seats, more, seed) => {
        const budget = seats * Math.ceil(teams / seats) + more;
        const { matches, results, batches } = simulate(
          planOfTournament({ format: 'rated', teams, seed, matches: budget, settings: { seats } }),
          anyhow(seed),
        );
        expect(matches).toHaveLength(budget);
        expect(matches.every((match) => new Set(match.seats).size === seats)).toBe(true);
        expect(
          batches
            .flatMap(({ fixtures }) => fixtures)
            .slice(0, -1)
            .every(({ count }) => count === seats),
        ).toBe(true);
        expect(Math.min(...upTo(teams).map((entry) => results.played(entry)))).toBeGreaterThanOrEqual(seats);
      },
    ),
    { numRuns: 40 },
  );
});
