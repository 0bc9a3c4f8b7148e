// Tournaments between imaginary entries, whose true strengths are known.
import { seededRandom } from '#core/random.ts';
import { estimate, rankRanges } from '#core/ranking/certainty.ts';
import { CrossTable } from '#core/ranking/cross-table.ts';
import { Evidence } from '#core/ranking/evidence.ts';
import { EDITION } from '#core/ranking/formats/format.ts';
import { FORMATS } from '#core/ranking/formats/index.ts';
import { makePlan, matchupsOfFixtures } from '#core/ranking/formats/planner.ts';
import { standingsOf } from '#core/ranking/points.ts';

export const upTo = (count) => Array.from({ length: count }, (_, index) => index);

export const entrantsCalled = (names) => [...names].map((name, teamId) => ({ name, teamId }));

/** Entry 0 is the top seed. The references come after the teams. */
export function planOfTournament({ teams, references = 0, seed = 1, settings, ...choice }) {
  return makePlan(
    { edition: EDITION, ...choice, qualified: upTo(teams) },
    { seed, settings: { seats: 2, drawWorth: 0, matchesPerPairing: 2, ...settings } },
    upTo(teams + references).map((teamId) => ({ teamId, isReference: teamId >= teams })),
  );
}

/** Plays a whole tournament. `play` gives each match's result, and `reorder` the order in which a batch's results come in. */
export function simulate(plan, play, reorder = (matches) => matches) {
  const format = FORMATS[plan.format];
  const size = plan.seeding.length + plan.references.length;
  const played = { batches: [], results: new CrossTable(size), isOver: false };
  const evidence = new Evidence(plan);
  const matches = [];
  const seen = new Set();
  for (let batch = format.nextBatch(plan, played); batch !== null; batch = format.nextBatch(plan, played)) {
    played.batches.push(batch);
    const matchupAt = format.matchups?.(plan) ?? matchupsOfFixtures(batch.fixtures);
    const drawn = upTo(batch.size)
      .map(matchupAt)
      .map((table) => ({ ...table, round: batch.round, result: play(table) }));
    matches.push(...drawn);
    for (const { seats, deal, result } of reorder(drawn)) {
      const moves = result.moves === undefined ? null : `${seats} ${result.moves}`;
      played.results.add(seats, result);
      evidence.add(seats, result, result.opening ?? deal, moves !== null && seen.has(moves));
      seen.add(moves);
    }
  }
  const ranking = {
    plan,
    entrants: entrantsCalled(upTo(size).map(String)),
    settings: { pointsByRank: null },
    listsBySeed: true,
  };
  const standings = standingsOf({ ...ranking, isFinal: true, status: 'finished' }, played);
  const estimates = () => estimate(plan, played.results, evidence);
  return {
    ...played,
    matches,
    standings,
    order: standings.map(({ team }) => Number(team)),
    estimates,
    ranges: () => rankRanges(estimates().slice(0, plan.seeding.length), plan.seed),
  };
}

export const normalFrom = (random) => () =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
const logistic = (edge) => 1 / (1 + Math.exp(-edge));

/**
 * Strengths are normal, with this `spread` in log-odds. With `cycles`, each entry also has a style that beats the next
 * style round a circle. With `sharedLuck`, that share of the openings gives both matches to the same entry.
 */
export function classOf(size, seed, { spread = 1, cycles = 0, sharedLuck = 0 } = {}) {
  const random = seededRandom(seed, 7);
  const normal = normalFrom(random);
  const strengths = upTo(size).map(() => spread * normal());
  const styles = upTo(size).map(() => 2 * Math.PI * random());
  const chance = (a, b) => logistic(strengths[a] - strengths[b] + cycles * Math.sin(styles[a] - styles[b]));
  const expectedWins = upTo(size).map((a) => upTo(size).reduce((sum, b) => sum + chance(a, b), 0));
  let last = {};
  function play({ seats, deal }) {
    if (seats.length > 2) {
      const showings = seats.map((entry) => strengths[entry] - Math.log(-Math.log(random())));
      const ranks = showings.map((own) => 1 + showings.filter((other) => other > own).length);
      return { winner: ranks.indexOf(1), ranks };
    }
    const [a, b] = seats;
    const isReturn = last.key === `${b} ${a} ${deal}` && random() < sharedLuck;
    const winner = isReturn ? 1 - last.winner : Number(random() >= chance(a, b));
    last = { key: `${a} ${b} ${deal}`, winner };
    return { winner };
  }
  // The true order is that of a round-robin with no end.
  return { play, strengths, order: upTo(size).sort((a, b) => expectedWins[b] - expectedWins[a]) };
}

/** The share of the true podium that a tournament puts on its podium, and how far it is from each entry's true rank. */
export function accuracy(choice, world, runs) {
  let [podium, champion, distance] = [0, 0, 0];
  for (const seed of upTo(runs)) {
    const truth = classOf(choice.teams, seed, world);
    const { order } = simulate(planOfTournament({ ...choice, seed }), truth.play);
    podium += order.slice(0, 3).filter((entry) => truth.order.indexOf(entry) < 3).length / 3;
    champion += Number(order[0] === truth.order[0]);
    distance +=
      order.reduce((sum, entry, place) => sum + Math.abs(truth.order.indexOf(entry) - place), 0) /
      choice.teams;
  }
  return { podium: podium / runs, champion: champion / runs, distance: distance / runs };
}

/** How often an entry's range holds its true rank, and how many ranks a range has on average. */
export function coverage(choice, world, runs) {
  let [held, width] = [0, 0];
  for (const seed of upTo(runs)) {
    const truth = classOf(choice.teams + (choice.references ?? 0), seed, world);
    const order = truth.order.filter((entry) => entry < choice.teams);
    for (const [entry, [best, worst]] of simulate(planOfTournament({ ...choice, seed }), truth.play)
      .ranges()
      .entries()) {
      const rank = 1 + order.indexOf(entry);
      held += Number(best <= rank && rank <= worst);
      width += worst - best + 1;
    }
  }
  return { held: held / (runs * choice.teams), width: width / (runs * choice.teams) };
}
