// Matches for a report's tests, played by plain functions with no sandbox.
import { StrategyState, viewpointOf } from '#core/game/strategy-state.ts';
import { makeLevelOpenings } from '#core/match/openings.ts';
import { referee } from '#core/match/referee.ts';
import { makeSecret } from '#core/match/secret.ts';
import { makeMatchSettings } from '#core/match/settings.ts';
import { digestOf } from '#core/report/digest.ts';

/** `decide` gives a move, or a whole decision. Each is written down as taking `cpuMs`. */
export function playMatch(
  game,
  deciders,
  { opening = [], secret = makeSecret(), cpuMs = 50, ...chosen } = {},
) {
  const settings = makeMatchSettings(game, { seats: deciders.length, ...chosen });
  const players = deciders.map((decide, seat) => ({
    name: `Player ${seat}`,
    async decide(sight) {
      const deadline = performance.now() + settings.moveMs;
      const viewpoint = viewpointOf(game, settings, seat, () => deadline - performance.now());
      const reply = decide(StrategyState.of(viewpoint, sight));
      return { cpuMs, log: '', ...(typeof reply === 'string' ? { move: reply } : reply) };
    },
  }));
  return referee(game, players, { settings, seed: 1, secret, opening });
}

/** As practice does, it plays each house strategy from both seats, from the standard start and from each opening. */
export async function practise(
  loaded,
  decide,
  house,
  { seed = 1, openings = 1, seats = 2, ...options } = {},
) {
  const { game } = loaded;
  const drawn = makeLevelOpenings(
    game,
    makeMatchSettings(game, options),
    game.openingTurns && openings,
    seed,
  );
  const matches = [];
  for (const opening of [[], ...drawn]) {
    for (const [opponent, rival] of Object.entries(house)) {
      const secret = makeSecret();
      for (const first of [0, 1]) {
        const everySeat = Array.from({ length: seats }, (_, seat) => seat);
        const own = everySeat.filter((seat) => seat % 2 === first);
        const deciders = everySeat.map((seat) => (own.includes(seat) ? decide : rival));
        const record = await playMatch(game, deciders, { opening, secret, ...options });
        matches.push({
          digest: digestOf(loaded, record, own),
          opponent,
          opponentKind: 'house',
          tournament: null,
          record,
        });
      }
    }
  }
  return matches;
}

let made = 0;

/** A made-up match of two, whose `result` is `w`, `d` or `l`. `start` is 0 for the standard one, or an opening's number. */
export function madeUp(result, { seat = 0, start = 0, opponent = 'Team 2', digest, ...rest } = {}) {
  const ranks = { w: [1, 2], d: [1, 1], l: [2, 1] }[result];
  return {
    opponent,
    opponentKind: opponent.startsWith('Team') ? 'team' : 'house',
    tournament: null,
    ...rest,
    digest: {
      ownSeats: [seat],
      ranks: seat === 0 ? ranks : ranks.toReversed(),
      ending: 'goal',
      moveCount: 20,
      turns: 20,
      hasOpening: start > 0,
      start: String(start),
      play: String(made++),
      fault: null,
      slowest: { ms: 250, budgetMs: 500, turn: 3 },
      meanMs: 100,
      measures: {},
      ...digest,
    },
  };
}

/** Each opponent's results come in pairs, as seat 0 and as seat 1. The first pair is from the standard start. */
export function madeUpPairings(results, change = () => ({})) {
  return Object.entries(results).flatMap(([opponent, pairs]) =>
    pairs
      .split(' ')
      .flatMap((pair, start) =>
        [...pair].map((result, seat) =>
          madeUp(result, { seat, start, opponent, ...change(result, seat, start) }),
        ),
      ),
  );
}
