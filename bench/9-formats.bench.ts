// Simulated tournaments between entries whose true order is known. docs/reference/measurements.md explains them.
import { test } from 'vitest';
import { accuracy, coverage } from '../test/support/simulation.ts';
import { report } from './support.ts';

const ROUND_ROBIN = { format: 'round-robin', settings: { matchesPerPairing: 10 } };

test.each([
  ['a close field', { spread: 0.5 }],
  ['a close field with cycles', { spread: 0.5, cycles: 1 }],
  ['a wide field', { spread: 1 }],
  ['a wide field with cycles', { spread: 1, cycles: 1 }],
])('the podium of 60 teams, in %s', (plan, world) => {
  for (const [name, choice] of Object.entries({
    'round-robin of 17,700': ROUND_ROBIN,
    'round-robin of 3,540': { format: 'round-robin', settings: { matchesPerPairing: 2 } },
    'Swiss of 3,600': { format: 'swiss', rounds: 12, settings: { matchesPerPairing: 10 } },
    'rated of 3,540': { format: 'rated', matches: 3540 },
  })) {
    const { podium, champion, distance } = accuracy({ teams: 60, ...choice }, world, 400);
    report(
      `Podium found: ${name}, ${plan}`,
      podium.toFixed(2),
      `champion ${champion.toFixed(2)}; a rank is off by ${distance.toFixed(1)}`,
    );
  }
});

test.each([
  ['round-robin of 8', { teams: 8, ...ROUND_ROBIN }],
  ['round-robin of 20', { teams: 20, ...ROUND_ROBIN }],
  [
    'round-robin of 20, four seats',
    { teams: 20, ...ROUND_ROBIN, settings: { matchesPerPairing: 10, seats: 4 } },
  ],
  ['gauntlet of 20', { teams: 20, references: 3, ...ROUND_ROBIN, format: 'gauntlet' }],
  ['Swiss of 20', { teams: 20, ...ROUND_ROBIN, format: 'swiss' }],
  ['knockout of 16', { teams: 16, ...ROUND_ROBIN, format: 'knockout' }],
  ['rated of 60', { teams: 60, format: 'rated', matches: 3540 }],
])('the ranges of a %s', (name, choice) => {
  const worlds = [{ spread: 0.5 }, { spread: 1 }, { spread: 1, cycles: 1 }, { spread: 1, sharedLuck: 0.7 }];
  const results = worlds.map((world) => coverage(choice, world, 200));
  report(
    `Ranges that hold: ${name}`,
    results.map(({ held }) => held.toFixed(3)).join(' '),
    `close, wide, cycles, openings that decide; ranks in a range: ${results.map(({ width }) => width.toFixed(1)).join(' ')}`,
  );
});
