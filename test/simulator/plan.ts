// The contest that a seed makes up.
import { diceOf } from './dice.ts';

/** One game of each shape, with settings that keep its matches short. */
const GAMES = [
  { game: 'tictactoe', seats: [2] },
  { game: 'walle', seats: [2], settings: { maxTurns: 60 }, walks: true },
  { game: 'dilemma', seats: [2], settings: { rules: { rounds: 4 } }, isOwn: true },
  { game: 'dilemma', seats: [2], settings: { rules: { rounds: 4 } }, isOwn: true },
  { game: 'leduc', seats: [2], settings: { maxTurns: 20 } },
  { game: 'snakes', seats: [2, 3, 4], settings: { maxTurns: 12 } },
  { game: 'snakes', seats: [3, 4], settings: { maxTurns: 12 } },
  { game: '2048', seats: [1], settings: { maxTurns: 20 } },
];

export function makePlan(seed) {
  const dice = diceOf(seed, 0);
  const { game, seats: choices, settings, isOwn = false, walks = false } = dice.pick(GAMES);
  const seats = dice.pick(choices);
  const hasPython = dice.chance(0.15);
  const hasWebAssembly = seed % 2 === 1;
  return {
    game,
    isOwn,
    walks,
    seatChoices: choices,
    seats,
    hasPython,
    hasWebAssembly,
    teams: dice.between(4, 7),
    roster: dice.pick(['class', 'individuals', 'none']),
    preset: dice.pick([null, null, 'cup', 'league']),
    ownStages: dice.between(0, 2),
    references: dice.pick([0, 0, 1, 2]),
    isSealed: dice.chance(0.4),
    isHidden: dice.chance(0.25),
    settings: {
      ...settings,
      seats,
      moveMs: 100,
      matchesPerPairing: dice.pick([1, 2, 2, 3]),
      practice: dice.chance(0.3),
      languages: ['typescript', ...(hasPython ? ['python'] : []), ...(hasWebAssembly ? ['webassembly'] : [])],
    },
  };
}

/** A stage that suits the game, as a rule. The server may still refuse it. */
export function makeStage(dice, plan, key, others) {
  const seats = dice.pick(plan.seatChoices);
  const formats = [
    'round-robin',
    ...(seats > 1 ? ['rated', 'gauntlet'] : []),
    ...(seats === 2 ? ['swiss', 'knockout', 'knockout'] : []),
  ];
  const format = dice.pick(formats);
  return {
    key,
    name: `Stage ${key}`,
    format,
    ...(format === 'rated' && { matches: dice.between(12, 30) }),
    ...(format === 'swiss' && dice.chance(0.5) && { rounds: dice.between(1, 5) }),
    ...(others.length > 0 &&
      dice.chance(0.4) && { from: { stage: dice.pick(others), top: dice.between(seats, 5) } }),
    weight: dice.pick([0, 1, 1, 2.5]),
    sealed: dice.chance(0.3),
    settings: { seats, ...(dice.chance(0.25) && { pointsByRank: [10, 6, 3, 0.5] }) },
  };
}
